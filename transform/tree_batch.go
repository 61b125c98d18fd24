package transform

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/batch"
	"github.com/bearing/bearing/internal/vec"
)

// floatBytes is the size of one number.
const floatBytes = int(unsafe.Sizeof(float32(0)))

// SetLocals is [Tree.SetLocal] of nodes[i] to locals[i], in order, and does not
// allocate. If SetLocal would refuse any of them, it returns the first such error with
// the index and changes nothing; only an index of 2²⁰ or more allocates its error. It
// panics if the lengths differ.
func (t *Tree) SetLocals(nodes []Node, locals []Transform) error {
	batch.SameLength("transform: SetLocals", len(nodes), len(locals))
	if !t.holdsAll(nodes) || !finitePoses(locals) {
		for i, n := range nodes {
			if !t.holds(n) {
				return withIndex(i, t.refusal(n))
			}
			if !locals[i].finite() {
				return withIndex(i, ErrNotFinite)
			}
		}
	}
	// This is setTransform, with the slices where the stores cannot be taken to change them.
	marks, edited := t.marks, t.edited
	records, forms, locals := t.locals[:len(marks)], t.forms[:len(marks)], locals[:len(nodes)]
	for i := range nodes {
		slot := nodes[i].slot
		if mark := marks[slot]; mark&isEdited == 0 {
			marks[slot] = mark | isEdited
			edited = edited[:len(edited)+1] // there is room for every slot
			edited[len(edited)-1] = slot
		}
		records[slot].set(&locals[i])
		forms[slot] = 0
	}
	t.edited, t.reads = edited, 0
	return nil
}

// Worlds sets dst[i] to the world matrix of nodes[i], and does not allocate. If
// [Tree.World] would refuse any of them, it returns that error with the index and
// leaves dst alone; only an index of 2²⁰ or more allocates its error. It panics if
// the lengths differ.
func (t *Tree) Worlds(dst []mgl32.Mat4, nodes []Node) error {
	batch.SameLength("transform: Worlds", len(dst), len(nodes))
	updated := len(nodes) > t.manyReads()
	if updated {
		t.Update()
	}
	if !updated || t.mayOverflow || !t.holdsAll(nodes) {
		for i, n := range nodes {
			if err := t.prepare(n); err != nil {
				return withIndex(i, err)
			}
		}
	}
	if t.id != nil && batch.UseKernel(len(nodes)) {
		batch.InRuns(len(nodes), func(i, n int) { worldsKernel(&dst[i], &t.worlds[0], &nodes[i], n) })
		return nil
	}
	for i, n := range nodes {
		t.world(n.slot, &dst[i])
	}
	return nil
}

// holdsAll is holds for every one of nodes.
func (t *Tree) holdsAll(nodes []Node) bool {
	id, generations := t.id, t.generations
	for _, n := range nodes {
		// Of a tree with slots, id is not nil, so this refuses the world too.
		if slot := int(n.slot); n.tree != id || uint(slot) >= uint(len(generations)) || generations[slot] != n.generation {
			return false
		}
	}
	return true
}

// finitePoses reports whether all the poses are finite. Without a kernel, it may also
// say no for poses that are merely huge.
func finitePoses(poses []Transform) bool {
	if !batch.UseKernel(len(poses)) {
		var sum float32
		for i := range poses {
			sum += poses[i].sum()
		}
		return vec.Finite(sum)
	}
	numbers := unsafe.Slice(&poses[0].Position[0], len(poses)*int(unsafe.Sizeof(poses[0]))/floatBytes)
	for len(numbers) > 0 {
		passed, doubtful := finiteKernel(&numbers[0], min(len(numbers), batch.MaxRun))
		if doubtful != 0 {
			return false
		}
		numbers = numbers[passed:]
	}
	return true
}
