package transform

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/batch"
)

// World returns the matrix from n's space to world space, or the identity for the
// world. It is never stale. It returns [ErrNotFinite] where the product of the
// local matrices overflows, or [ErrUnknownNode].
func (t *Tree) World(n Node) (world mgl32.Mat4, err error) {
	// This inlines, which saves a copy of the matrix.
	err = t.readWorld(n, &world)
	return
}

func (t *Tree) readWorld(n Node, world *mgl32.Mat4) error {
	err := t.prepare(n)
	if err == nil {
		t.world(n.slot, world)
	}
	return err
}

// Worlds sets dst[i] to the world matrix of nodes[i], and does not allocate. If
// [Tree.World] would refuse any of them, it returns that error with the index and
// leaves dst alone; only an index of 2²⁰ or more allocates its error. It panics if
// the lengths differ.
func (t *Tree) Worlds(dst []mgl32.Mat4, nodes []Node) error {
	batch.SameLength("transform: Worlds", len(dst), len(nodes))
	if len(nodes) > t.manyReads() {
		t.Update()
	}
	for i, n := range nodes {
		if err := t.prepare(n); err != nil {
			return withIndex(i, err)
		}
	}
	for i, n := range nodes {
		t.world(n.slot, &dst[i])
	}
	return nil
}

// prepare makes n's world matrix ready to read.
func (t *Tree) prepare(n Node) error {
	if !t.holds(n) {
		return t.readable(n)
	}
	if len(t.edited) > 0 || t.marks[n.slot]&stale != 0 {
		t.refresh(n.slot)
	}
	if !t.worlds[n.slot].finite() {
		return errWorldOverflow
	}
	return nil
}

func (t *Tree) world(slot int32, m *mgl32.Mat4) {
	if slot == 0 {
		*m = mgl32.Ident4()
		return
	}
	t.worlds[slot].get(m)
}
