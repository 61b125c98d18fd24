package machine

import (
	"fmt"
	"maps"
	"slices"
)

// A Processor is what allocation needs to know of a target.
type Processor interface {
	Registers(Class) []int // the real ones that may be used, in order of preference
	VectorBytes() int      // the size of a slot in the frame
	Move(to, from Location) string
}

// Assemble fits c to p's registers, and returns its lines and the bytes of frame that
// they need, after the reserved ones. c must end by returning.
//
// It walks the code once, in order. When no register is free, it saves the value that
// is next needed furthest ahead (Belady's rule). Where two paths meet, the later one
// puts every value back where the earlier one has it.
func (c *Code) Assemble(p Processor, reserved int) (lines []string, frame int) {
	c.body = withoutDeadCode(c.body)
	a := &allocator{Processor: p, all: number(c.body), reserved: reserved}
	a.state = state{real: map[*Register]int{}, saved: map[*Register]bool{}}
	a.run(c.body)
	return append(a.lines, a.rareLines...), reserved + len(a.slots)*p.VectorBytes()
}

// A state says where each live value is: in a real register, saved in memory, or both.
type state struct {
	real  map[*Register]int
	saved map[*Register]bool
}

func (s state) clone() state { return state{maps.Clone(s.real), maps.Clone(s.saved)} }

type allocator struct {
	Processor
	state
	all      []*Register
	reserved int
	slots    [][]*Register // the values that take turns in each slot of the frame

	position         int
	busy             []*Register // the operands of the present instruction
	evicted          []*Register // since the innermost loop began, outside rare bodies
	lines, rareLines []string
}

func (a *allocator) run(body []*statement) {
	for _, s := range body {
		a.position, a.busy = s.at, slices.Concat(s.In, s.Out)
		switch s.kind {
		case plain:
			a.instruction(s)
		case assignment:
			a.assign(s.Out[0], s.In[0])
		case conditional:
			a.conditional(s)
		case loop:
			a.loop(s)
		}
		a.releaseThrough(s.end)
	}
}

// releaseThrough frees the registers of the values that are dead after a position.
func (a *allocator) releaseThrough(position int) {
	maps.DeleteFunc(a.real, func(r *Register, _ int) bool { return r.last <= position })
}

func (a *allocator) instruction(s *statement) {
	in := slices.Clone(s.In)
	last := len(in) - 1
	if s.Commutes && !a.inRegister(in[last-1]) && a.inRegister(in[last]) {
		in[last-1], in[last] = in[last], in[last-1]
	}
	for i, real := range s.FixedIn {
		a.moveTo(in[i], real)
	}
	for i, r := range in {
		mayBeInMemory, isCopied := s.Memory && i == last, s.Tied && i == 0 && s.Out[0] != r
		if !mayBeInMemory && !isCopied {
			a.load(r)
		}
	}
	for i, real := range s.FixedOut {
		a.vacate(s.Out[i].Class, real)
		a.real[s.Out[i]] = real
	}
	from := a.locations(in)
	if s.Tied {
		a.assign(s.Out[0], in[0])
		from[0] = a.location(s.Out[0])
	}
	// An output may take the register of any input, which is read before it is written.
	a.busy = s.Out
	for _, r := range in {
		if r.last <= s.at && !slices.Contains(s.Out, r) {
			delete(a.real, r)
		}
	}
	for _, r := range s.Out {
		if !a.inRegister(r) {
			a.real[r] = a.take(r)
		}
	}
	a.lines = append(a.lines, s.Text(a.locations(s.Out), from))
}

// assign puts the value of from in the register of to, which is about to change.
func (a *allocator) assign(to, from *Register) {
	switch {
	case to == from:
		if !a.inRegister(to) {
			return // what is saved is its only copy
		}
	case !a.inRegister(to) && a.inRegister(from) && from.last <= a.position:
		a.real[to] = a.real[from]
		delete(a.real, from)
	default:
		if !a.inRegister(to) {
			a.real[to] = a.take(to)
		}
		a.move(a.location(to), a.location(from))
	}
	delete(a.saved, to)
}

func (a *allocator) test(t Test, holds bool, label string) {
	a.busy = t.In
	for _, r := range t.In {
		a.load(r)
	}
	a.lines = append(a.lines, t.Text(a.locations(t.In), holds, label))
}

func (a *allocator) conditional(s *statement) {
	start, end := fmt.Sprint("rare", s.at), fmt.Sprint("end", s.at)
	if s.rare {
		a.test(s.test, true, start)
	} else {
		a.test(s.test, false, end)
	}
	a.releaseThrough(s.at)
	skipped, outer, evicted := a.clone(), a.lines, a.evicted
	if s.rare {
		a.lines = []string{start + ":"}
	}
	a.run(s.body)
	a.restore(skipped, s.end+1)
	if s.rare {
		a.rareLines = slices.Concat(a.rareLines, a.lines, []string{"JMP " + end})
		a.lines, a.evicted = outer, evicted
	}
	a.lines = append(a.lines, end+":")
}

// loop starts with as much as possible in registers. It then tries the body, and
// keeps in memory throughout whatever the body would have saved on every turn.
func (a *allocator) loop(s *statement) {
	for _, r := range a.all {
		if r.Class == Vector && a.inRegister(r) && !slices.Contains(s.invariant, r) {
			a.evict(r)
		}
	}
	trial := *a
	trial.state, trial.lines = a.clone(), nil
	for _, r := range s.invariant {
		if _, free := trial.free(r); free {
			trial.load(r)
		}
	}
	for {
		turn := trial
		turn.state, turn.evicted = trial.clone(), nil
		turn.turn(s)
		trial.slots = turn.slots
		lost := slices.DeleteFunc(turn.evicted, func(r *Register) bool { return !trial.inRegister(r) })
		if len(lost) == 0 {
			break
		}
		for _, r := range lost {
			trial.evict(r)
		}
	}
	a.slots = trial.slots
	a.restore(trial.state, s.at)
	a.turn(s)
}

func (a *allocator) turn(s *statement) {
	start, end := fmt.Sprint("loop", s.at), fmt.Sprint("end", s.at)
	atStart := a.clone()
	a.test(s.test, false, end)
	a.lines = append(a.lines, start+":")
	a.run(s.body)
	// The test is repeated at the end, which saves a jump. From the same state and
	// position, it leaves the values where the first one did.
	a.restore(atStart, s.end)
	a.position = s.at
	a.test(s.test, true, start)
	a.lines = append(a.lines, end+":")
}
