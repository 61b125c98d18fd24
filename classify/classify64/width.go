package classify64

import "github.com/bearing/bearing/internal/vec"

// What depends on the width of the floats.

// cross returns a×b, each component within 2⁻⁵² of itself. Products of float64
// values round, so it takes the care that cancellation needs.
func cross(a, b vec.Vec3) vec.Vec3 { return vec.AccurateCross(a, b) }

// roundoff is how far rounding can leave a unit vector from the truth.
const roundoff = 0x1p-52
