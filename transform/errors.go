package transform

import "errors"

// The errors of this package are or wrap one of these, for [errors.Is].
var (
	// ErrNotFinite reports a NaN or an infinity, given or produced by overflow.
	ErrNotFinite = errors.New("a number is NaN or infinite")

	// ErrNotAffine reports a matrix whose bottom row is not (0, 0, 0, 1): a
	// projection, or a matrix stored by rows.
	ErrNotAffine = errors.New("the matrix is not affine: its bottom row is not (0, 0, 0, 1)")

	// ErrSingular reports a matrix that flattens space, so that nothing undoes it.
	ErrSingular = errors.New("the matrix is singular: a scale is zero, or its axes lie in one plane")

	// ErrNoDirection reports a zero vector where a direction is needed.
	ErrNoDirection = errors.New("no direction")

	// ErrShear reports a matrix whose axes are not perpendicular, which no Transform can
	// hold.
	ErrShear = errors.New("the matrix is sheared: its axes are not square to each other")

	// ErrProjection reports arguments that describe no volume for a camera to see,
	// or a clip space that is unknown.
	ErrProjection = errors.New("invalid projection")

	// ErrZeroScale reports a new node whose scale is all zero, which usually means that
	// the Scale field was left unset.
	ErrZeroScale = errors.New("the scale is all zero: start from transform.At or transform.Identity")

	// ErrUnknownNode reports a node that was removed, or is another tree's.
	ErrUnknownNode = errors.New("the node is not in this tree")

	// ErrWorldNode reports an edit of the zero Node, which is the world.
	ErrWorldNode = errors.New("the zero Node is the world, and cannot be edited")

	// ErrCycle reports a node put under itself or one of its own descendants.
	ErrCycle = errors.New("a node cannot be its own ancestor")

	// ErrSavedTree reports bytes that are damaged, cut short, of another version or
	// precision, or not a saved tree at all.
	ErrSavedTree = errors.New("the saved tree cannot be loaded")

	// ErrTreeFull reports a tree that holds 2³¹ - 2 nodes already.
	ErrTreeFull = errors.New("the tree is full")
)
