package lanes

// A Vector is a Float for each component. Its operations round exactly as those of
// package vec do, so that a kernel gives the bits of its definition in plain Go.
type Vector []Float

// Map returns f of each component.
func (a Vector) Map(f func(Float) Float) Vector {
	return a.Zip(a, func(x, _ Float) Float { return f(x) })
}

// Zip returns f of each pair of components.
func (a Vector) Zip(b Vector, f func(a, b Float) Float) Vector {
	result := make(Vector, len(a))
	for i := range a {
		result[i] = f(a[i], b[i])
	}
	return result
}

// Fold combines the components by f, from the first to the last.
func (a Vector) Fold(f func(a, b Float) Float) Float {
	result := a[0]
	for _, x := range a[1:] {
		result = f(result, x)
	}
	return result
}

// Add returns a + b.
func (a Vector) Add(b Vector) Vector { return a.Zip(b, Float.Add) }

// Sub returns a - b.
func (a Vector) Sub(b Vector) Vector { return a.Zip(b, Float.Sub) }

// Scale returns k·a.
func (a Vector) Scale(k Float) Vector { return a.Map(k.Mul) }

// Mix returns p·a + q·b.
func (a Vector) Mix(p Float, b Vector, q Float) Vector {
	return a.Zip(b, func(a, b Float) Float { return a.Mul(p).Add(b.Mul(q)) })
}

// Dot returns a·b, summed from the first component to the last.
func (a Vector) Dot(b Vector) Float {
	sum := a[0].Mul(b[0])
	for i := 1; i < len(a); i++ {
		sum = sum.Add(a[i].Mul(b[i]))
	}
	return sum
}

// FusedDot is Dot with fewer roundings, for a filter whose bits do not show.
func (a Vector) FusedDot(b Vector) Float {
	sum := a[0].Mul(b[0])
	for i := 1; i < len(a); i++ {
		sum = a[i].MulAdd(b[i], sum)
	}
	return sum
}

// Cross returns a×b: in 2D, its Z alone.
func (a Vector) Cross(b Vector) Vector {
	minor := func(i, j int) Float { return a[i].Mul(b[j]).Sub(a[j].Mul(b[i])) }
	if len(a) == 2 {
		return Vector{minor(0, 1)}
	}
	return Vector{minor(1, 2), minor(2, 0), minor(0, 1)}
}

// Magnitudes returns the sum of the components' magnitudes.
func (a Vector) Magnitudes() Float { return a.Map(Float.Abs).Fold(Float.Add) }

// Choose is [Choose] for vectors.
func (m Mask) Choose(yes, no Vector) Vector {
	return yes.Zip(no, func(yes, no Float) Float { return Choose(m, yes, no) })
}

// Variable is [Variable] for a vector.
func (a Vector) Variable() Vector { return a.Map(Variable[Float]) }

// Set is [Set] for a vector, a component at a time.
func (a Vector) Set(b Vector) {
	for i := range a {
		Set(a[i], b[i])
	}
}
