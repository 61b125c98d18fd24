package lanes

// The kinds of value. Each operation on floats rounds as the same line of Go does.
type (
	// Float is a float in each lane.
	Float struct{ *Value }

	// Mask is true or false in each lane.
	Mask struct{ *Value }

	// Int is an integer in each lane.
	Int struct{ *Value }

	// Scalar is one integer for the whole block.
	Scalar struct{ *Value }
)

// A laneValue is any kind of value that is held in vectors.
type laneValue interface{ Float | Mask | Int | Quads }

func valueOf[V laneValue](v V) *Value { return struct{ *Value }(v).Value }

// Variable returns a copy of v that [Set] may change.
func Variable[V laneValue](v V) V {
	from := valueOf(v)
	variable := apply(Assign, from.Type, from)
	variable.variable, variable.Groups = true, from.Groups
	return V{variable}
}

// Set gives a variable another value, which it keeps after an If or a loop's turn.
func Set[V laneValue](variable, v V) {
	to := valueOf(variable)
	if !to.variable {
		to.builder.fail("only a Variable can be set")
	}
	to.builder.record(&Op{Code: Assign, Out: []*Value{to}, In: []*Value{valueOf(v)}})
}

// Choose returns yes in the lanes of m, and no in the others.
func Choose[V Float | Int](m Mask, yes, no V) V {
	return V{apply(Select, valueOf(yes).Type, m.Value, valueOf(yes), valueOf(no))}
}

// ChooseBySign returns negative in the lanes where x's sign bit is set, else positive.
func ChooseBySign[V Float | Int](x Float, negative, positive V) V {
	return V{apply(SelectBySign, valueOf(negative).Type, x.Value, valueOf(negative), valueOf(positive))}
}

// OrZero returns v in the lanes of m, and zero in the others.
func OrZero[V Float | Int](m Mask, v V) V {
	return V{apply(Where, valueOf(v).Type, m.Value, valueOf(v))}
}

func (a Float) with(code Code, b Float) Float { return Float{apply(code, FloatType, a.Value, b.Value)} }

// Add returns a + b.
func (a Float) Add(b Float) Float { return a.with(Add, b) }

// Sub returns a - b.
func (a Float) Sub(b Float) Float { return a.with(Sub, b) }

// Mul returns a·b.
func (a Float) Mul(b Float) Float { return a.with(Mul, b) }

// Div returns a/b.
func (a Float) Div(b Float) Float { return a.with(Div, b) }

// Min returns a if a < b, else b. Go's min differs for a NaN and for zeros.
func (a Float) Min(b Float) Float { return a.with(Min, b) }

// Max returns a if a > b, else b. Go's max differs for a NaN and for zeros.
func (a Float) Max(b Float) Float { return a.with(Max, b) }

// Sqrt returns the square root of a.
func (a Float) Sqrt() Float { return Float{apply(Sqrt, FloatType, a.Value)} }

// Neg returns -a.
func (a Float) Neg() Float { return Float{apply(Neg, FloatType, a.Value)} }

// Abs returns |a|.
func (a Float) Abs() Float { return Float{apply(Abs, FloatType, a.Value)} }

// MulAdd returns a·b + c with one rounding, for a filter whose bits do not show.
func (a Float) MulAdd(b, c Float) Float {
	return Float{apply(MulAdd, FloatType, a.Value, b.Value, c.Value)}
}

// Less returns a < b.
func (a Float) Less(b Float) Mask { return Mask{apply(Less, MaskType, a.Value, b.Value)} }

// AtMost returns a <= b.
func (a Float) AtMost(b Float) Mask { return Mask{apply(AtMost, MaskType, a.Value, b.Value)} }

// Equal returns a == b.
func (a Float) Equal(b Float) Mask { return Mask{apply(Equal, MaskType, a.Value, b.Value)} }

// Greater returns a > b.
func (a Float) Greater(b Float) Mask { return b.Less(a) }

// AtLeast returns a >= b.
func (a Float) AtLeast(b Float) Mask { return b.AtMost(a) }

// Within returns low <= a && a <= high.
func (a Float) Within(low, high Float) Mask { return a.AtLeast(low).And(a.AtMost(high)) }

// And returns m && n.
func (m Mask) And(n Mask) Mask { return Mask{apply(And, MaskType, m.Value, n.Value)} }

// Or returns m || n.
func (m Mask) Or(n Mask) Mask { return Mask{apply(Or, MaskType, m.Value, n.Value)} }

// AndNot returns m && !n.
func (m Mask) AndNot(n Mask) Mask { return Mask{apply(AndNot, MaskType, m.Value, n.Value)} }

// Not returns !m.
func (m Mask) Not() Mask { return Mask{apply(Not, MaskType, m.Value)} }

// Any holds if m does in some lane.
func (m Mask) Any() Condition { return Condition{IfAny, m.Value} }

// All holds if m does in every lane.
func (m Mask) All() Condition { return Condition{IfAll, m.Value} }

// NotAll holds if m fails in some lane.
func (m Mask) NotAll() Condition { return Condition{IfNotAll, m.Value} }

// Or returns the bits of a and those of b.
func (a Int) Or(b Int) Int { return Int{apply(Or, IntType, a.Value, b.Value)} }

// Less returns a < b.
func (a Int) Less(b Int) Mask { return Mask{apply(IntLess, MaskType, a.Value, b.Value)} }

// Nonzero holds if s is not zero, or was loaded from a bool that is true.
func (s Scalar) Nonzero() Condition { return Condition{IfNonzero, s.Value} }
