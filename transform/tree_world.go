package transform

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/axis"
	"github.com/bearing/bearing/internal/batch"
	"github.com/bearing/bearing/internal/vec"
	"github.com/bearing/bearing/space"
)

// World returns the matrix from n's space to world space, or the identity for the
// world. It is never stale. It returns [ErrNotFinite] where the product of the
// local matrices overflows, or [ErrUnknownNode].
func (t *Tree) World(n Node) (world mgl32.Mat4, err error) {
	if err = t.prepare(n); err == nil {
		t.world(n.slot, &world)
	}
	return world, err
}

// Worlds sets dst[i] to the world matrix of nodes[i], and does not allocate. If
// [Tree.World] would refuse any of them, it returns that error with the index and
// leaves dst alone. It panics if the lengths differ.
func (t *Tree) Worlds(dst []mgl32.Mat4, nodes []Node) error {
	batch.SameLength("transform: Worlds", len(dst), len(nodes))
	for i, n := range nodes {
		if err := t.prepare(n); err != nil {
			return fmt.Errorf("node %d: %w", i, err)
		}
	}
	for i, n := range nodes {
		t.world(n.slot, &dst[i])
	}
	return nil
}

var errOverflow = fmt.Errorf("the world matrix overflows: %w", ErrNotFinite)

// prepare makes n's world matrix ready to read.
func (t *Tree) prepare(n Node) error {
	if !t.holds(n) {
		return t.readable(n)
	}
	if len(t.edited) > 0 {
		t.refresh(n.slot)
	}
	if !t.worlds[n.slot].finite() {
		return errOverflow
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

// parentSpace is a parent's world matrix and its inverse, in float64.
type parentSpace struct {
	toWorld, fromWorld vec.Mat3
	position           vec.Vec3
}

func (t *Tree) spaceOf(parent Node) (s parentSpace, err error) {
	world, err := t.World(parent)
	if err != nil {
		return s, err
	}
	s.toWorld, s.position = vec.Split(raw(&world))
	var ok bool
	if s.fromWorld, ok = s.toWorld.Inverse(singularRatio); !ok {
		return s, fmt.Errorf("the parent's world: %w", ErrSingular)
	}
	return s, nil
}

// spaceAround returns the space of n's parent, if n may be edited.
func (t *Tree) spaceAround(n Node) (parentSpace, error) {
	if !t.holds(n) {
		return parentSpace{}, t.refusal(n)
	}
	return t.spaceOf(t.node(t.parents[n.slot]))
}

// place sets the local matrix that gives slot this world matrix under a parent.
func (t *Tree) place(slot int32, parent *parentSpace, world *mgl32.Mat4) error {
	linear, position := vec.Split(raw(world))
	return t.setParts(slot, parent.fromWorld.Mul(linear), parent.fromWorld.Apply(position.Sub(parent.position)))
}

// SetWorld places n by the matrix from its space to world space. That may shear
// its local matrix. It returns [ErrSingular] if the parent's world matrix has no
// inverse, [ErrNotFinite], [ErrNotAffine], [ErrWorldNode] or [ErrUnknownNode].
func (t *Tree) SetWorld(n Node, world mgl32.Mat4) error {
	parent, err := t.spaceAround(n)
	if err := cmp.Or(err, checkAffine(&world)); err != nil {
		return err
	}
	return t.place(n.slot, &parent, &world)
}

// Reparent makes n the last child of parent and keeps its world matrix, so that
// it stays where it is and keeps its shape. That may shear its local matrix. The
// zero Node makes it a root, and its present parent changes nothing. A matrix
// holds no rotation at scale zero, so a node hidden that way loses its own.
//
// It returns [ErrCycle], and the errors of [Tree.SetWorld].
func (t *Tree) Reparent(n, parent Node) error {
	if err := t.checkMove(n, parent); err != nil || t.parents[n.slot] == parent.slot {
		return err
	}
	world, err := t.World(n)
	if err != nil {
		return err
	}
	around, err := t.spaceOf(parent)
	if err != nil {
		return err
	}
	if err := t.place(n.slot, &around, &world); err != nil {
		return err
	}
	t.move(n.slot, parent.slot)
	return nil
}

// RotateWorld turns n about its own position by q, which is in world axes. Under
// a parent that is scaled unevenly, that shears its local matrix. It returns the
// errors of [Tree.SetWorld].
func (t *Tree) RotateWorld(n Node, q mgl32.Quat) error {
	parent, err := t.spaceAround(n)
	if err != nil {
		return err
	}
	turn := parent.fromWorld.Mul(rotation(q).Mat3()).Mul(parent.toWorld)
	if isRotation(turn) {
		return t.turnLocal(n.slot, turn.Quat())
	}
	linear, position := t.localParts(n.slot)
	return t.setParts(n.slot, turn.Mul(linear), position)
}

// isRotation reports whether m is rigid, up to the rounding of a world matrix.
func isRotation(m vec.Mat3) bool {
	square, one := m.Transpose().Mul(m), vec.Identity()
	return max(square.X.Sub(one.X).Largest(), square.Y.Sub(one.Y).Largest(), square.Z.Sub(one.Z).Largest()) <= 16*roundoff
}

// turnLocal turns a node in its parent's space. A Transform stays one, so that
// its scale cannot drift however often it is turned.
func (t *Tree) turnLocal(slot int32, turn vec.Quat) error {
	if t.forms[slot] != 0 {
		linear, position := t.localParts(slot)
		return t.setParts(slot, turn.Mat3().Mul(linear), position)
	}
	var local Transform
	t.locals[slot].get(&local)
	local.Rotation = roundQuat(turn.Mul(rotation(local.Rotation)))
	t.setTransform(slot, &local)
	return nil
}

// LookAt turns n's local pose until its forward axis, as drawn in the world,
// points at target, with its top toward up. Both are in world space. It works
// under any parent, mirrored or sheared, and keeps n's local position and scale.
// Under a negative scale on n's forward axis, what is drawn faces the target, and
// so [Transform.Forward], which ignores scale, faces away.
//
// c gives n's own axes, which need not be the world's. It returns the errors of
// [LookAt] and [Tree.SetWorld], and [ErrSingular] for a local matrix whose forward
// axis is zero.
func (t *Tree) LookAt(n Node, c space.Convention, target, up mgl32.Vec3) error {
	parent, err := t.spaceAround(n)
	if err != nil {
		return err
	}
	world, err := t.World(n)
	if err != nil {
		return err
	}
	forward, top, err := sight(c, "target - position", vec.Wide3(target).Sub(vec.Column(raw(&world), 3)), vec.Wide3(up))
	if err != nil {
		return err
	}
	forward, top = parent.fromWorld.Apply(forward), parent.fromWorld.Apply(top)

	axes := t.localAxes(n.slot)
	ownForward := axes.Apply(axis.Vector(c.Forward()))
	if ownForward.IsZero() {
		return fmt.Errorf("the node's forward axis: %w", ErrSingular)
	}
	ownTop := vec.UnitPerpendicular(ownForward, axes.Apply(axis.Vector(c.Up())))
	if ownTop.IsZero() {
		ownTop = vec.AnyPerpendicular(ownForward)
	}
	turn := basis(vec.Unit(forward), vec.UnitPerpendicular(forward, top)).Mul(basis(vec.Unit(ownForward), ownTop).Transpose())
	if !turn.X.Add(turn.Y).Add(turn.Z).Finite() {
		return fmt.Errorf("the parent's world: %w", ErrSingular)
	}
	return t.turnLocal(n.slot, turn.Quat())
}

// localAxes returns the directions of a node's axes in its parent's space. Those
// of a Transform are known even where its scale is zero.
func (t *Tree) localAxes(slot int32) vec.Mat3 {
	if t.forms[slot] != 0 {
		linear, _ := t.localParts(slot)
		return linear
	}
	var local Transform
	t.locals[slot].get(&local)
	return rotation(local.Rotation).Mat3().Stretch(formOf(local.Scale).signs())
}
