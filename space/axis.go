package space

// Axis is one of the six directions along a frame's own coordinate axes. The
// zero Axis is invalid.
type Axis uint8

// The six axes.
const (
	PosX Axis = iota + 1
	NegX
	PosY
	NegY
	PosZ
	NegZ
)

func (a Axis) valid() bool { return a >= PosX && a <= NegZ }

// String returns "+x", "-x" and so on, or "invalid".
func (a Axis) String() string {
	if !a.valid() {
		return "invalid"
	}
	return [...]string{PosX: "+x", NegX: "-x", PosY: "+y", NegY: "-y", PosZ: "+z", NegZ: "-z"}[a]
}
