package machine

import (
	"math"
	"slices"
)

// A use is a position at which a register is read.
type use struct {
	at       int
	rareFrom int // where the innermost rare body around it starts, or 0
}

// withoutDeadCode returns body without the instructions whose results nothing needs.
func withoutDeadCode(body []*statement) []*statement {
	needed := map[*Register]bool{}
	stays := func(s *statement) bool {
		return s.Effect || s.kind == conditional || s.kind == loop || slices.ContainsFunc(s.Out, func(r *Register) bool { return needed[r] })
	}
	var mark func(body []*statement)
	mark = func(body []*statement) {
		for _, s := range slices.Backward(body) {
			mark(s.body)
			if stays(s) {
				for _, r := range s.In {
					needed[r] = true
				}
			}
		}
	}
	// A loop can need what it sets further down, so one pass may not find it all.
	for before := -1; before < len(needed); {
		before = len(needed)
		mark(body)
	}
	var sweep func(body []*statement) []*statement
	sweep = func(body []*statement) []*statement {
		for _, s := range body {
			s.body = sweep(s.body)
		}
		return slices.DeleteFunc(body, func(s *statement) bool { return !stays(s) })
	}
	return sweep(body)
}

// A numbering gives statements their positions, and registers their uses and lives.
type numbering struct {
	position  int
	registers []*Register // in order of appearance
	seen      map[*Register]bool
}

func number(body []*statement) []*Register {
	n := numbering{seen: map[*Register]bool{}}
	n.walk(body, 0)
	return n.registers
}

func (n *numbering) walk(body []*statement, rareFrom int) {
	for _, s := range body {
		n.position++
		s.at = n.position
		for i, r := range s.In {
			if !n.seen[r] && !r.constant {
				panic("machine: a register is read before it is written")
			}
			n.touch(r)
			r.uses = append(r.uses, use{s.at, rareFrom})
			if i < len(s.FixedIn) {
				r.hints = []int{s.FixedIn[i]}
			}
		}
		for _, r := range s.Out {
			n.touch(r)
		}
		if s.rare {
			n.walk(s.body, s.at+1)
		} else {
			n.walk(s.body, rareFrom)
		}
		n.position++
		s.end = n.position
		if s.kind == loop {
			n.keepAlive(s, rareFrom)
		}
	}
}

func (n *numbering) touch(r *Register) {
	if !n.seen[r] {
		n.seen[r], n.registers = true, append(n.registers, r)
		if !r.constant {
			r.first = n.position
		}
	}
	r.last = n.position
}

// keepAlive makes what a loop takes from outside live through all of it, for the
// next turn, and lists what every turn uses, the most used first.
func (n *numbering) keepAlive(loop *statement, rareFrom int) {
	count := map[*Register]int{}
	for _, r := range n.registers {
		if r.first >= loop.at || r.last < loop.at {
			continue
		}
		r.last = loop.end
		for _, u := range r.uses {
			if u.at >= loop.at && u.rareFrom == rareFrom {
				count[r]++
			}
		}
		if count[r] > 0 {
			r.uses = append(r.uses, use{loop.end, rareFrom})
			loop.invariant = append(loop.invariant, r)
		}
	}
	slices.SortStableFunc(loop.invariant, func(a, b *Register) int { return count[b] - count[a] })
}

// nextUse returns the position at which r is next read, passing over the rare
// bodies that are yet to start.
func (r *Register) nextUse(position int) int {
	for _, u := range r.uses {
		if u.at > position && u.rareFrom <= position {
			return u.at
		}
	}
	return math.MaxInt
}
