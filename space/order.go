package space

// QuaternionOrder is the order in which an engine lists a quaternion's four numbers.
type QuaternionOrder string

// The two orders. W is the scalar part.
const (
	XYZW QuaternionOrder = "xyzw"
	WXYZ QuaternionOrder = "wxyz"
)

// Winding is the way round that a triangle's corners go, as seen on the screen.
type Winding string

// The two windings.
const (
	Clockwise        Winding = "CW"
	CounterClockwise Winding = "CCW"
)
