package exact

import "github.com/bearing/bearing/internal/vec"

// MaxProducts is how many products a [Sum] can take.
const MaxProducts = 32

// A Sum adds up products of three floats without rounding, as long as none of them
// overflows or underflows. The zero Sum is zero.
type Sum struct {
	// The parts grow in magnitude, and no two have adjacent bits: this is what Shewchuk
	// calls a nonadjacent expansion. Each product adds at most four.
	parts [4 * MaxProducts]float64
	count int
}

// AddProduct adds a·b·c.
func (s *Sum) AddProduct(a, b, c float64) {
	if a == 0 || b == 0 || c == 0 {
		return
	}
	high, low := splitProduct(a, b)
	for _, part := range [...]float64{low, high} {
		rounded, lost := splitProduct(part, c)
		s.add(lost)
		s.add(rounded)
	}
}

// splitProduct returns a·b as it rounds, and what that loses.
func splitProduct(a, b float64) (rounded, lost float64) {
	rounded = vec.Mul(a, b)
	return rounded, vec.DiffOfProducts(a, b, rounded, 1)
}

func (s *Sum) add(x float64) {
	if x == 0 {
		return
	}
	kept := 0
	for _, part := range s.parts[:s.count] {
		sum := x + part
		fromPart := sum - x
		if lost := (x - (sum - fromPart)) + (part - fromPart); lost != 0 {
			s.parts[kept] = lost
			kept++
		}
		x = sum
	}
	s.parts[kept], s.count = x, kept+1
}

// Value returns the sum to within 3·2⁻⁵³ of itself, so it is zero only if the sum is.
// After an overflow it is not finite.
func (s *Sum) Value() (value float64) {
	for _, part := range s.parts[:s.count] {
		value += part
	}
	return value
}
