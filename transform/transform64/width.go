package transform64

// What depends on the width of the floats.
const (
	// singularRatio is the share of a determinant's terms that must survive
	// cancellation: a few units in the last place of the elements.
	singularRatio = 1e-15

	// roundoff is how far rounding can leave a unit vector from the truth.
	roundoff = 0x1p-52

	// exactProducts says whether float64 holds the product of any two floats exactly.
	exactProducts = false

	// A quaternion whose squared length is outside this range is normalised
	// before its components are multiplied.
	minQuatSquare, maxQuatSquare = 0x1p-500, 0x1p+500
)
