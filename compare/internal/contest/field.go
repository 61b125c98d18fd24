// Package contest has the contestants of package compare at one float width.
// They take and give float64 values, so that one judge serves both widths.
package contest

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/bearing/bearing/classify"
	"github.com/bearing/bearing/space"
)

// Field is every contestant at one width.
type Field struct {
	Width    string
	Roundoff float64               // the relative error of one rounding
	Round    func(float64) float64 // to the width
	Sine     float64               // of the default dead zone
	Vector   bool                  // whether batches run assembly

	Sides []SideContestant

	// Timed returns, for each of the Sides, work in which each of
	// the first Groups(n) observers classifies n targets of its own.
	Timed func(c space.Convention, observers []mgl64.Mat4, targets []mgl64.Vec3) func(n int) []func()

	Turns []TurnContestant

	Homing []HomingContestant // in 2D, and in 3D
}

// Method says what a contestant computes, and so what it is held to.
type Method int

// The methods.
const (
	ExactDotCross Method = iota
	ExactLocal
	SubtractFirst // rounds, after subtracting the position
	FullInverse   // rounds, multiplying by a 4×4 inverse
	Solve         // rounds in double precision
	CrossY        // the textbook's recipe
)

// The names of the contestants.
const (
	DotCross           = "dot/cross, one-off"
	DotCrossPrepared   = "dot/cross, prepared"
	LocalSpace         = "local space, one-off"
	LocalSpacePrepared = "local space, prepared"
	FrameToLocal       = "Frame.ToLocal"
	Textbook           = "textbook cross.y"
	MathglInverse      = "mathgl Inv()*p"
	GonumSolve         = "gonum solve"

	Steer2           = "Steer2"
	Turn2            = "Turn2 * velocity"
	Steer3           = "Steer3"
	Turn3            = "Turn3 * velocity"
	LimitsAsPrinted  = "textbook, as printed"
	LimitsRepaired   = "textbook, repaired"
	MathglQuaternion = "mathgl quaternion"
)

// SideContestant is one way to answer "Which side?".
type SideContestant struct {
	Name   string
	Method Method
	Answer func(dst []classify.Side, c space.Convention, world mgl64.Mat4, targets []mgl64.Vec3)
}

// A Turn is one case of "Which way to turn?". In 2D, its vectors have no Z.
type Turn struct {
	Velocity, ToTarget mgl64.Vec3
	Limit              float64
}

// TurnContestant is one way to answer "Which way to turn?".
type TurnContestant struct {
	Name string
	Flat bool // whether it works in 2D

	// Prepare returns work that answers all the turns, and a function that then
	// gives the new velocity for one of them.
	Prepare func(turns []Turn) (work func(), answer func(i int) mgl64.Vec3)
}

// HomingContestant is the radar and the guide in 2D or in 3D.
type HomingContestant struct {
	Dimensions int // 2 or 3. In 2D, no vector has a Z

	// Scan sets a radar to the battle's targets, and asks it each of the queries.
	Scan func(Battle) []Sighting

	// Step flies a missile for dt, and reports whether it hit.
	Step func(g Guidance, m *Missile, t Target, dt float64) (hit bool)
}

// A Target is a moving ball. A negative radius marks a dead one.
type Target struct {
	Position, Velocity mgl64.Vec3
	Radius             float64
}

// A Battle is some targets, and questions about them that share a cone and a time step.
type Battle struct {
	Targets              []Target
	Queries              []Query
	HalfAngle, Range, Dt float64
}

// A Query is a bullet that looks along Forward from Position, and moves from there to To.
type Query struct {
	Position, Forward, To mgl64.Vec3
	Lock                  int32 // the target that it has before Acquire
}

// A Sighting is a radar's answers to one Query.
type Sighting struct {
	Nearest, Acquired, Hit int32
	Within                 []int32
	Fraction               float64 // of the move, at the Hit
}

// Guidance is the fields of a guide that navigates.
type Guidance struct{ TurnRate, Acceleration, TopSpeed, MaxLateral, Navigation float64 }

// A Missile is a bullet under Guidance.
type Missile struct {
	Position, Heading mgl64.Vec3
	Speed             float64
}

// Sample is how many targets a piece of timed work covers: too many for a branch
// predictor to learn, and few enough to stay in the cache.
const Sample = 4096

// Groups returns how many observers of n targets each make up a sample.
func Groups(n int) int { return max(1, Sample/n) }
