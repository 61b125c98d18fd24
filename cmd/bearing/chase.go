package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/spf13/cobra"

	"github.com/bearing/bearing/homing"
)

// The limits on a chase.
const (
	maxSteps    = 5_000_000 // of all bullets together
	maxBullets  = 100       // of each kind
	maxDistance = 1e9
)

// The kinds of bullet.
const (
	simple   = "simple"
	limited  = "turn-limited"
	leading  = "leading"
	avoiding = "orbit-avoiding"
)

var kinds = []string{simple, limited, leading, avoiding}

type chaseFlags struct {
	position, heading, target, targetVelocity          *numbersFlag
	speed, turnRate, lockAngle, radius, duration, rate float64
	bullets                                            int
	kinds                                              []string
	out                                                string
}

func chaseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "chase",
		Short: "Fly homing bullets and plot their paths",
		Long: "Fly homing bullets in 2D, say which hit and when, and draw their paths.\n\n" +
			"A simple bullet turns at once, and a turn-limited one at --turn-rate. A leading one also steers\n" +
			"for the intercept point, and an orbit-avoiding one flies straight while it could only circle.\n" +
			"Without --target, each kind gets a target that shows what it does.",
		Example: "  bearing chase\n  bearing chase --target 0,100 --kind turn-limited,orbit-avoiding --out orbit.png\n" +
			"  bearing chase --target 600,0 --target-velocity 0,120 --kind leading --bullets 12",
		Args: cobra.NoArgs,
	}
	f := &chaseFlags{
		position:       numbers(cmd, "position", "where the bullets start (default 0,0)", 2),
		heading:        numbers(cmd, "heading", "the direction that they start in (default 1,0)", 2),
		target:         numbers(cmd, "target", "where the target starts", 2),
		targetVelocity: numbers(cmd, "target-velocity", "its velocity, a second (default 0,0)", 2),
	}
	flags := cmd.Flags()
	flags.Float64Var(&f.speed, "speed", 300, "the bullets' speed, a second")
	flags.Float64Var(&f.turnRate, "turn-rate", 90, "their fastest turn, in degrees a second")
	flags.Float64Var(&f.lockAngle, "lock-angle", 0, "degrees off the nose beyond which they fly straight; 0 for never")
	flags.Float64Var(&f.radius, "radius", 10, "the target's radius")
	flags.Float64Var(&f.duration, "duration", 8, "seconds after which a bullet gives up")
	flags.Float64Var(&f.rate, "fps", 60, "steps a second")
	flags.IntVar(&f.bullets, "bullets", 1, "bullets of each kind, fanned out all round")
	flags.StringSliceVar(&f.kinds, "kind", kinds, "the kinds of bullet to fly")
	flags.StringVarP(&f.out, "out", "o", "chase.svg", `the picture to write, as .svg or .png; "" for none`)
	return reporting(cmd, func([]string) (report, error) {
		r, err := f.chase()
		if err == nil && f.out != "" {
			err = r.draw(f.out)
		}
		if err != nil {
			return nil, err
		}
		return r, nil
	})
}

func (f *chaseFlags) check() error {
	for _, n := range []struct {
		flag  string
		value float64
	}{{"speed", f.speed}, {"turn-rate", f.turnRate}, {"lock-angle", f.lockAngle}, {"radius", f.radius}, {"duration", f.duration}, {"fps", f.rate}} {
		if !(n.value >= 0 && n.value <= maxDistance) {
			return fmt.Errorf("--%s is %v: it must be finite, not negative, and at most %g", n.flag, n.value, maxDistance)
		}
	}
	for i, kind := range f.kinds {
		f.kinds[i] = strings.ToLower(strings.TrimSpace(kind))
		if !slices.Contains(kinds, f.kinds[i]) {
			return fmt.Errorf("--kind is %q, not one of %s", kind, strings.Join(kinds, ", "))
		}
	}
	switch steps := math.Ceil(f.duration*f.rate) * float64(f.mostFlights()); {
	case f.duration == 0:
		return errors.New("--duration must be more than zero")
	case f.rate == 0:
		return errors.New("--fps must be more than zero")
	case len(f.kinds) == 0:
		return errors.New("--kind is empty")
	case f.bullets < 1 || f.bullets > maxBullets:
		return fmt.Errorf("--bullets is %d: it must be from 1 to %d", f.bullets, maxBullets)
	case steps > maxSteps:
		return fmt.Errorf("the flight is too long: %.3g steps, where the limit is %s; lower --duration, --fps or --bullets", steps, grouped(maxSteps))
	case f.targetVelocity.isSet() && !f.target.isSet():
		return errors.New("--target-velocity needs a --target")
	case f.out == "":
		return nil
	}
	_, err := pictureFormat(f.out)
	return err
}

type chaseReport struct {
	Flights []*flight `json:"flights"`
	Picture string    `json:"picture"`
	caption string
}

// A flight is one bullet's, to its end.
type flight struct {
	Kind    string    `json:"kind"`
	Target  string    `json:"target"`  // "still" or "moving"
	Heading float32   `json:"heading"` // at the start, in degrees from +X toward +Y
	Outcome string    `json:"outcome"` // "hit", "lost" or "flying"
	Time    float64   `json:"time"`    // at the end, in seconds
	End     []float32 `json:"end"`

	target homing.Target2 // at the start
	path   []mgl32.Vec2
}

func (f *chaseFlags) chase() (*chaseReport, error) {
	err := f.check()
	position, heading := f.position.vector(mgl32.Vec3{}, &err).Vec2(), f.heading.vector(mgl32.Vec3{1}, &err).Vec2()
	given := homing.Target2{Position: f.target.vector(mgl32.Vec3{}, &err).Vec2(), Velocity: f.targetVelocity.vector(mgl32.Vec3{}, &err).Vec2()}
	switch reach := float64(position.Len()+given.Position.Len()) + f.duration*max(f.speed, float64(given.Velocity.Len())); {
	case err != nil:
		return nil, err
	case heading == mgl32.Vec2{}:
		return nil, errors.New("--heading is zero")
	case reach > maxDistance:
		return nil, fmt.Errorf("the flight is too long: it may reach %.3g from the origin, where the limit is %g", reach, maxDistance)
	}

	// Without a target, one that moves shows what leading gains, and one inside the
	// default turning circle shows an orbit.
	targets := map[string][]homing.Target2{}
	moving, inside := homing.Target2{Position: mgl32.Vec2{150, 520}, Velocity: mgl32.Vec2{150, 0}}, homing.Target2{Position: mgl32.Vec2{0, -130}}
	if !f.target.isSet() {
		targets = map[string][]homing.Target2{simple: {moving}, limited: {moving, inside}, leading: {moving}, avoiding: {inside}}
	}
	r := &chaseReport{Picture: f.out, caption: fmt.Sprintf("speed %g, turn rate %g° a second, %g steps a second", f.speed, f.turnRate, f.rate)}
	for _, kind := range kinds {
		if !slices.Contains(f.kinds, kind) {
			continue
		}
		if f.target.isSet() {
			targets[kind] = []homing.Target2{given}
		}
		for _, target := range targets[kind] {
			for i := range f.bullets {
				fanned := homing.Rotate2(homing.Chase2(heading, 1), 2*math.Pi*float32(i)/float32(f.bullets))
				r.Flights = append(r.Flights, f.fly(kind, homing.Bullet2{Position: position, Heading: fanned, Speed: float32(f.speed)}, target))
			}
		}
	}
	return r, nil
}

// The most points that are kept for drawing.
const (
	maxPathPoints    = 4000    // of one flight
	maxPicturePoints = 400_000 // of all together
)

// mostFlights bounds the number of flights: without --target, one kind flies twice.
func (f *chaseFlags) mostFlights() int { return f.bullets * (min(len(f.kinds), len(kinds)) + 1) }

func (f *chaseFlags) fly(kind string, b homing.Bullet2, target homing.Target2) *flight {
	g := homing.Guide{TurnRate: mgl32.DegToRad(float32(f.turnRate)), LockAngle: mgl32.DegToRad(float32(f.lockAngle)),
		Lead: kind == leading, AvoidOrbit: kind == avoiding}
	if kind == simple {
		g.TurnRate = float32(math.Inf(1))
	}
	target.Radius = float32(f.radius)
	fl := &flight{Kind: kind, Target: "still", Heading: mgl32.RadToDeg(homing.Angle2(b.Heading)), target: target, path: []mgl32.Vec2{b.Position}}
	if target.Velocity != (mgl32.Vec2{}) {
		fl.Target = "moving"
	}
	keptPoints := min(maxPathPoints, maxPicturePoints/f.mostFlights()) / 2 // after each thinning
	status, every := homing.Flying, 1
	for step := 1; fl.Time < f.duration && status != homing.Hit; step++ {
		from, dt := b.Position, min(float64(step)/f.rate, f.duration)-fl.Time
		if status = g.Step2(&b, fl.targetAt(fl.Time), float32(dt)); status == homing.Hit {
			dt = min(dt, float64(b.Position.Sub(from).Len())/cmp.Or(f.speed, 1)) // the part that was flown
		}
		fl.Time += dt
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
	return fl
}

func (fl *flight) targetAt(time float64) homing.Target2 {
	t := fl.target
	t.Position = t.Position.Add(t.Velocity.Mul(float32(time)))
	return t
}

func (fl *flight) result() string {
	if fl.Outcome == homing.Hit.String() {
		return fmt.Sprintf("hit at %.2f s", fl.Time)
	}
	return fmt.Sprintf("no hit in %.4g s", fl.Time)
}

func (r *chaseReport) write(p *page) {
	p.line("%s", r.caption)
	p.blank()
	rows := [][]string{{"bullet", "target", "heading", "outcome", "ends at"}}
	for _, fl := range r.Flights {
		result := fl.result()
		if fl.Outcome == homing.Lost.String() {
			result += ", lost"
		}
		rows = append(rows, []string{fl.Kind, fl.Target, fmt.Sprintf("%.0f°", fl.Heading), result, fmt.Sprintf("%.2f, %.2f", roundToHundredths(float64(fl.End[0])), roundToHundredths(float64(fl.End[1])))})
	}
	p.table("llrll", rows)
	if r.Picture != "" {
		p.blank()
		p.line("The paths are in %s", r.Picture)
	}
}
