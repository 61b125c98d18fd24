package main

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/homing"
)

// A flight is one bullet's, to its end.
type flight struct {
	Kind    string    `json:"kind"`
	Target  string    `json:"target"`  // "still" or "moving", as a weaving one is
	Heading float32   `json:"heading"` // at the start, in degrees from +X toward +Y
	Outcome string    `json:"outcome"` // "hit", "lost" or "flying"
	Time    float64   `json:"time"`    // at the end, in seconds
	End     []float32 `json:"end"`
	Speed   float32   `json:"speed"`   // at the end
	Turning float64   `json:"turning"` // in degrees, left and right added up

	target track
	path   []mgl32.Vec2
}

// The most points that are kept for drawing.
const (
	maxPathPoints    = 4000    // of one flight
	maxPicturePoints = 400_000 // of all together
)

// mostFlights bounds the number of flights: without --target, one kind flies twice.
func (f *chaseFlags) mostFlights() int { return f.bullets * (len(f.kinds) + 1) }

func (f *chaseFlags) guide(kind string) homing.Guide {
	g := homing.Guide{TurnRate: mgl32.DegToRad(float32(f.turnRate)), LockAngle: mgl32.DegToRad(float32(f.lockAngle)),
		Lead: kind == leading, AvoidOrbit: kind == avoiding,
		Acceleration: float32(f.Acceleration), TopSpeed: float32(f.TopSpeed), MaxLateral: float32(f.MaxLateral)}
	switch kind {
	case simple:
		g.TurnRate, g.MaxLateral = float32(math.Inf(1)), 0
	case navigating:
		g.Navigation = float32(f.Navigation)
	}
	return g
}

func (f *chaseFlags) fly(kind string, b homing.Bullet2, target track) *flight {
	g := f.guide(kind)
	fl := &flight{Kind: kind, Target: "still", Heading: mgl32.RadToDeg(homing.Angle2(b.Heading)), target: target, path: []mgl32.Vec2{b.Position}}
	if target.start.Velocity != (mgl32.Vec2{}) || target.weaves() {
		fl.Target = "moving"
	}
	keptPoints := min(maxPathPoints, maxPicturePoints/f.mostFlights()) / 2 // after each thinning
	status, every := homing.Flying, 1
	for step := 1; fl.Time < f.duration && status != homing.Hit; step++ {
		from, dt := b, min(float64(step)/f.rate, f.duration)-fl.Time
		if status = g.Step2(&b, target.during(fl.Time, dt), float32(dt)); status == homing.Hit {
			dt = min(dt, float64(b.Position.Sub(from.Position).Len())/cmp.Or(f.meanSpeed(from.Speed, dt), 1)) // the part that was flown
		}
		fl.Time += dt
		fl.Turning += degreesBetween(from.Heading, b.Heading)
		if step%every == 0 {
			fl.path = append(fl.path, b.Position)
		}
		if len(fl.path) == 2*keptPoints { // keep every other point, from now on too
			for i := range keptPoints {
				fl.path[i] = fl.path[2*i]
			}
			fl.path, every = fl.path[:keptPoints], 2*every
		}
	}
	fl.Outcome, fl.End, fl.path = status.String(), withoutNegativeZero(b.Position.Elem()), append(fl.path, b.Position)
	fl.Speed = b.Speed
	return fl
}

// meanSpeed returns that of a step of dt which starts at the given speed.
func (f *chaseFlags) meanSpeed(speed float32, dt float64) float64 {
	if f.Acceleration == 0 {
		return f.speed
	}
	change := cmp.Or(f.TopSpeed, math.Inf(1)) - float64(speed)
	ramp := min(dt, math.Abs(change)/f.Acceleration) // how long the speed changes for
	return float64(speed) + math.Copysign(f.Acceleration, change)*ramp*(1-ramp/(2*dt))
}

func degreesBetween(a, b mgl32.Vec2) float64 {
	ax, ay, bx, by := float64(a[0]), float64(a[1]), float64(b[0]), float64(b[1])
	return math.Abs(math.Atan2(ax*by-ay*bx, ax*bx+ay*by)) * 180 / math.Pi
}

func (fl *flight) result() string {
	if fl.Outcome == homing.Hit.String() {
		return fmt.Sprintf("hit at %.2f s", fl.Time)
	}
	return fmt.Sprintf("no hit in %.4g s", fl.Time)
}

// A track is a target's path: a straight line, with a sine wave across it if it weaves.
type track struct {
	start  homing.Target2
	swing  mgl32.Vec2 // from the line to the wave's first crest
	period float64
}

// track returns the path of a target that is seen from the bullets' start. It weaves
// across its velocity, or without one across the line of sight.
func (f *chaseFlags) track(t homing.Target2, from mgl32.Vec2) track {
	t.Radius = float32(f.radius)
	along := homing.Chase2(cmp.Or(t.Velocity, t.Position.Sub(from), mgl32.Vec2{1, 0}), float32(f.Weave))
	return track{start: t, swing: mgl32.Vec2{-along[1], along[0]}, period: f.WeavePeriod}
}

func (t track) weaves() bool { return t.swing != mgl32.Vec2{} }

func (t track) wave(time float64) float64 { return math.Sin(2 * math.Pi * time / t.period) }

func (t track) at(time float64) mgl32.Vec2 {
	position := t.start.Position.Add(t.start.Velocity.Mul(float32(time)))
	if t.weaves() {
		position = position.Add(t.swing.Mul(float32(t.wave(time))))
	}
	return position
}

// during returns the target for a step, with the velocity that takes it to where the next one starts.
func (t track) during(time, dt float64) homing.Target2 {
	target := t.start
	target.Position = t.at(time)
	if t.weaves() {
		target.Velocity = target.Velocity.Add(t.swing.Mul(float32((t.wave(time+dt) - t.wave(time)) / dt)))
	}
	return target
}

// path returns enough points to draw the track up to a time.
func (t track) path(until float64) []mgl32.Vec2 {
	const pointsInAWeave = 48
	segments := 1
	if t.weaves() {
		segments += int(pointsInAWeave * until / t.period)
	}
	path := make([]mgl32.Vec2, segments+1)
	for i := range path {
		path[i] = t.at(until * float64(i) / float64(segments))
	}
	return path
}
