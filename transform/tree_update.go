package transform

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// updater is what a Tree needs to bring its world matrices up to date. A world
// matrix is stale if its node or any ancestor has the mark.
type updater struct {
	marks  []uint8
	edited []int32 // the slots that are marked stale

	order     []int32 // every slot but the world's, parents first
	unordered bool    // whether order must be made again

	scratch []int32 // with room for every slot

	// Reads alternate between walking up from their node and trying to update
	// everything, on equal budgets that double. So they cost no more than a few
	// times the cheaper of the two, whichever that turns out to be.
	budget, walked int
}

// The marks.
const (
	stale    uint8 = 1 // updateAll counts by adding it
	unplaced uint8 = 2 // only during reorder
)

func (t *Tree) touch(slot int32) {
	if t.marks[slot] == 0 {
		t.marks[slot] = stale
		n := len(t.edited)
		t.edited = t.edited[:n+1] // there is room for every slot
		t.edited[n] = slot
	}
}

// Update recomputes the world matrices that edits have changed, and does not
// allocate. Reads are right without it. Call it once a frame, to do the work in
// one quick pass, and before reading from several goroutines.
func (t *Tree) Update() {
	if len(t.edited) > 0 && (t.allStale() || !t.updateFew(len(t.order))) {
		t.updateAll()
	}
}

// allStale reports whether every root is marked, and so every node stale. It looks
// at no more roots than were edited.
func (t *Tree) allStale() bool {
	root := t.links[0].first
	for root != 0 && t.marks[root] != 0 {
		root = t.links[root].next
	}
	return root == 0
}

// updateFew updates the edited subtrees by following their links. It gives up if
// they hold more than limit nodes, or so many that a sweep is quicker.
func (t *Tree) updateFew(limit int) bool {
	limit = min(limit, len(t.order)/16)
	for i := 0; i < len(t.edited) && len(t.edited) <= limit; i++ {
		for child := t.links[t.edited[i]].first; child != 0 && len(t.edited) <= limit; child = t.links[child].next {
			t.touch(child)
		}
	}
	if len(t.edited) > limit {
		return false
	}
	list := t.scratch[:0]
	for _, slot := range t.edited {
		list = t.appendMarked(list, slot, stale)
	}
	t.finish(list)
	return true
}

// updateAll finds what is stale in one sweep over all the nodes.
func (t *Tree) updateAll() {
	if t.unordered {
		t.reorder()
	}
	list := t.order
	if !t.allStale() {
		marks, parents, found, n := t.marks, t.parents, t.scratch[:len(t.order)], 0
		for _, slot := range t.order {
			mark := marks[slot] | marks[parents[slot]]
			// A mark here is 0 or stale, which is 1. So adding it keeps the slot in
			// found only if it is stale, with no branch to mispredict.
			marks[slot], found[n] = mark, slot
			n += int(mark)
		}
		list = found[:n]
	}
	clear(t.marks)
	t.finish(list)
}

func (t *Tree) finish(list []int32) {
	t.recompute(list)
	t.edited, t.budget, t.walked = t.edited[:0], 0, 0
}

// reorder puts parents first, and otherwise keeps to the order in memory.
func (t *Tree) reorder() {
	for slot := 1; slot < len(t.marks); slot++ {
		t.marks[slot] |= unplaced
	}
	t.order, t.unordered = t.order[:0], false
	for slot := range int32(len(t.marks)) {
		t.order = t.appendMarked(t.order, slot, unplaced)
	}
}

// appendMarked appends slot and its ancestors for as far up as they have a mark,
// the highest first, and takes the mark off them.
func (t *Tree) appendMarked(list []int32, slot int32, mark uint8) []int32 {
	start := len(list)
	for ; t.marks[slot]&mark != 0; slot = t.parents[slot] {
		t.marks[slot] &^= mark
		list = append(list, slot)
	}
	slices.Reverse(list[start:])
	return list
}

// refresh brings one slot's world matrix up to date.
func (t *Tree) refresh(slot int32) {
	for len(t.edited) > 0 && !t.refreshPath(slot) {
		t.budget, t.walked = max(64, 2*t.budget), 0
		if !t.updateFew(t.budget) && t.budget >= len(t.order) {
			t.updateAll()
		}
	}
}

// refreshPath recomputes slot from its highest stale ancestor down, and leaves
// the marks for a later update. It gives up when the budget runs out.
func (t *Tree) refreshPath(slot int32) bool {
	path, length := t.scratch[:0], 0
	for ; slot != 0; slot = t.parents[slot] {
		t.walked++
		if t.walked > t.budget {
			return false
		}
		path = append(path, slot)
		if t.marks[slot] != 0 {
			length = len(path)
		}
	}
	slices.Reverse(path[:length])
	t.recompute(path[:length])
	return true
}

// recompute computes the world matrices of some slots, given parents first.
func (t *Tree) recompute(slots []int32) {
	for _, slot := range slots[recomputeBlocks(t, slots):] {
		t.recomputeOne(slot)
	}
}

func (t *Tree) recomputeOne(slot int32) {
	var local mgl32.Mat4
	t.localMatrix(slot, &local)
	t.worlds[slot].multiply(&t.worlds[t.parents[slot]], &local)
}
