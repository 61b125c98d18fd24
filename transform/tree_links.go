package transform

import (
	"iter"
)

// links chain a node's children. The first one's previous is the last. Slot 0 is
// nobody's child, so it stands for none.
type links struct{ first, next, previous int32 }

// Parent returns n's parent: the zero Node for a root, and for the world itself.
// It returns [ErrUnknownNode].
func (t *Tree) Parent(n Node) (Node, error) {
	if err := t.readable(n); err != nil || n.slot == 0 {
		return Node{}, err
	}
	return t.node(t.parents[n.slot]), nil
}

// Children yields n's children in the order in which they joined it. The zero
// Node's are the roots, and an unknown node has none. The loop may remove or
// reparent the child that it was given.
func (t *Tree) Children(n Node) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if t.id == nil || n.slot != 0 && !t.holds(n) {
			return
		}
		isChild := func(c Node) bool { return t.holds(c) && t.parents[c.slot] == n.slot }
		for child := t.node(t.links[n.slot].first); isChild(child); {
			next := t.node(t.links[child.slot].next)
			if !yield(child) {
				return
			}
			if next.slot != 0 && !isChild(next) && isChild(child) {
				next = t.node(t.links[child.slot].next)
			}
			child = next
		}
	}
}

// ReparentKeepLocal makes n the last child of parent and keeps its local pose, so
// that it moves in the world. The zero Node makes it a root. It returns
// [ErrCycle], [ErrWorldNode] or [ErrUnknownNode].
func (t *Tree) ReparentKeepLocal(n, parent Node) error {
	err := t.checkMove(n, parent)
	if err == nil && t.parents[n.slot] != parent.slot {
		t.move(n.slot, parent.slot)
	}
	return err
}

func (t *Tree) checkMove(n, parent Node) error {
	if !t.holds(n) {
		return t.refusal(n)
	}
	if t.readable(parent) != nil {
		if parent.tree != t.id {
			return errForeignParent
		}
		return errRemovedParent
	}
	if t.inSubtree(parent.slot, n.slot) {
		return ErrCycle
	}
	return nil
}

// inSubtree reports whether slot is top or one of its descendants.
func (t *Tree) inSubtree(slot, top int32) bool {
	if t.links[top].first == 0 {
		return slot == top // a leaf needs no walk
	}
	for slot != 0 && slot != top {
		slot = t.parents[slot]
	}
	return slot == top
}

func (t *Tree) move(slot, parent int32) {
	t.unlink(slot)
	t.link(slot, parent)
	t.unordered = t.unordered || parent != 0
	t.touch(slot)
}

// link makes slot the last child of parent.
func (t *Tree) link(slot, parent int32) {
	last := slot
	if first := t.links[parent].first; first == 0 {
		t.links[parent].first = slot
	} else {
		last = t.links[first].previous
		t.links[last].next, t.links[first].previous = slot, slot
	}
	t.parents[slot], t.links[slot].previous, t.links[slot].next = parent, last, 0
}

// unlink takes slot from among its parent's children.
func (t *Tree) unlink(slot int32) {
	own, parent := t.links[slot], &t.links[t.parents[slot]]
	if own.next != 0 {
		t.links[own.next].previous = own.previous
	} else {
		t.links[parent.first].previous = own.previous
	}
	if parent.first == slot {
		parent.first = own.next
	} else {
		t.links[own.previous].next = own.next
	}
}
