package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/spf13/cobra"

	"github.com/bearing/bearing/classify"
	"github.com/bearing/bearing/compare"
	"github.com/bearing/bearing/internal/axis"
	"github.com/bearing/bearing/internal/preset"
	"github.com/bearing/bearing/internal/vec"
	"github.com/bearing/bearing/space"
	"github.com/bearing/bearing/transform"
)

type whereFlags struct {
	convention                                             string
	position, forward, lookAt, up, rotation, scale, target *numbersFlag
	matrix                                                 matrixFlag
}

func whereCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "where --target X,Y,Z",
		Short: "Say where targets lie for one observer, by both methods",
		Long: "Say where targets lie for one observer, by both methods. All vectors are in world space.\n" +
			"Write them as 1,2,3 or \"(1, 2, 3)\" or 1 2 3 or \"X=1 Y=2 Z=3\".",
		Example: "  bearing where --convention unity --target 10,0,20 --target -10,0,-20\n" +
			"  bearing where --position 0,2,5 --look-at 0,0,0 --target 1,0,0\n" +
			"  bearing where --scale -1,1,1 --target 1,0,-5",
		Args: cobra.NoArgs,
	}
	f := whereFlags{
		position: numbers(cmd, "position", "where the observer stands (default the origin)", 3),
		forward:  numbers(cmd, "forward", "the direction that it faces (default the convention's)", 3),
		lookAt:   numbers(cmd, "look-at", "a point that it faces", 3),
		up:       numbers(cmd, "up", "the direction of its top (default the world's up)", 3),
		rotation: numbers(cmd, "rotation", "its quaternion: "+quaternionUsage(), 4),
		scale:    numbers(cmd, "scale", "its scale along its own axes (default 1,1,1)", 3),
		matrix:   newMatrixFlag(cmd, "its whole world matrix"),
		target:   numbers(cmd, "target", "a point to ask about; repeat it for more", 3).repeated(),
	}
	cmd.Flags().StringVar(&f.convention, "convention", "opengl", "the observer's own axes: an engine's name, or letters such as RUB")
	return reporting(cmd, func([]string) (report, error) {
		if err := cmp.Or(
			exclusive(cmd, "matrix", "position", "forward", "look-at", "up", "rotation", "scale"),
			exclusive(cmd, "rotation", "forward", "look-at", "up"),
			exclusive(cmd, "forward", "look-at"),
		); err != nil {
			return nil, err
		}
		return f.answer()
	})
}

// world returns the observer's world matrix.
func (f *whereFlags) world(c space.Convention) (world mgl32.Mat4, err error) {
	if f.matrix.isSet() {
		return f.matrix.matrix()
	}
	pose := transform.Transform{Position: f.position.vector(mgl32.Vec3{}, &err), Scale: f.scale.vector(mgl32.Vec3{1, 1, 1}, &err)}
	up := space.Unit(c.Up())
	if p, _ := preset.Find(f.convention); p.WorldUp == space.PosZ.String() && (f.forward.isSet() || f.lookAt.isSet()) {
		up = space.Unit(space.PosZ)
	}
	forward, up := f.forward.vector(space.Unit(c.Forward()), &err), f.up.vector(up, &err)
	if f.lookAt.isSet() {
		forward = f.lookAt.vector(forward, &err).Sub(pose.Position)
	}
	switch {
	case err != nil:
	case f.rotation.isSet():
		pose.Rotation, err = f.rotation.quaternion(quaternionOrder(f.convention))
	case f.lookAt.isSet() && forward == (mgl32.Vec3{}):
		err = errors.New("--look-at is the observer's own position, which gives no forward direction")
	default:
		if _, err = classify.FromVectors(c, pose.Position, forward, up); errors.Is(err, classify.ErrParallel) {
			err = fmt.Errorf("%w, so there is no right or left: give another --up", err)
		} else if err == nil {
			pose.Rotation, err = transform.LookRotation(c, forward, up)
		}
	}
	return pose.Matrix(), err
}

type whereReport struct {
	Convention space.Convention `json:"convention"`
	Position   []float32        `json:"position"`
	Forward    []float32        `json:"forward"`
	Up         []float32        `json:"up"`
	Quaternion string           `json:"quaternion,omitempty"` // the order in which an unlabelled --rotation was read
	Targets    []whereAnswer    `json:"targets"`
}

type whereAnswer struct {
	Target     mgl32.Vec3    `json:"target"`
	DotCross   string        `json:"dot_cross"`
	LocalSpace string        `json:"local_space"`
	Local      []float32     `json:"local"`
	Azimuth    *float32      `json:"azimuth"` // in radians; null at distance zero
	Elevation  *float32      `json:"elevation"`
	Distance   float32       `json:"distance"`
	Reason     compare.Cause `json:"reason"` // why the methods differ, if they do
}

func (f *whereFlags) answer() (report, error) {
	c, err := space.ParseConvention(f.convention)
	if err != nil {
		return nil, err
	}
	world, err := f.world(c)
	if err != nil {
		return nil, err
	}
	frame, err := transform.NewFrame(world)
	if err != nil {
		return nil, err
	}
	targets, err := f.target.vectors()
	if err != nil {
		return nil, err
	}
	if len(targets) == 0 {
		return nil, errors.New("give at least one --target X,Y,Z")
	}
	column := func(a space.Axis) mgl32.Vec3 { return vec.Round3[float32](axis.Column((*[16]float32)(&world), a)) }
	position, forward, up := frame.Position(), column(c.Forward()), column(c.Up())
	observer, err := classify.FromMatrix(c, world)
	if err != nil {
		return nil, err
	}
	r := &whereReport{Convention: c, Position: withoutNegativeZero(position.Elem()), Forward: withoutNegativeZero(forward.Elem()), Up: withoutNegativeZero(up.Elem())}
	if f.rotation.isSet() && f.rotation.given[0].Labels == nil {
		r.Quaternion = quaternionOrder(f.convention)
	}
	for _, target := range targets {
		a := whereAnswer{Target: target, Local: withoutNegativeZero(frame.ToLocal(target).Elem()),
			DotCross:   classify.DotCross(c, position, forward, up, target).String(),
			LocalSpace: classify.LocalSpace(c, world, target).String()}
		b, ok := observer.Bearing(target)
		if !finite(a.Local...) || !ok && target != position {
			return nil, fmt.Errorf("the target (%s) is beyond float32's range from the observer", tuple(target[:]...))
		}
		if ok {
			a.Azimuth, a.Elevation, a.Distance = &b.Azimuth, &b.Elevation, b.Distance
		}
		agreement, err := compare.CrossCheck(compare.Options{Convention: c, Poses: []compare.Pose{{World: world, Targets: []mgl32.Vec3{target}}}})
		if err != nil {
			return nil, err
		}
		for cause := range agreement.Scenes[0].Tally(compare.LocalSpace).Causes { // one case has one at most
			a.Reason = cause
		}
		r.Targets = append(r.Targets, a)
	}
	return r, nil
}

var whyMethodsDiffer = map[compare.Cause]string{
	compare.Mirror:   "the observer is mirrored, so its model's right (local space) is seen on the left (dot/cross)",
	compare.Shear:    "the observer's axes are not square, so its local planes are not those that it sees",
	compare.Rounding: "the target is at the dead zone's edge, closer than the matrix's own rounding",
}

func (r *whereReport) write(p *page) {
	p.line("convention %s", describe(r.Convention))
	p.line("observer at (%s), forward (%s), up (%s)", tuple(r.Position...), formatDenoised(r.Forward...), formatDenoised(r.Up...))
	if r.Quaternion != "" {
		p.line("--rotation was read as %s", r.Quaternion)
	}
	p.blank()
	rows := [][]string{{"target", "dot/cross", "local space", "local x, y, z", "azimuth", "elevation", "distance"}}
	for _, a := range r.Targets {
		rows = append(rows, []string{tuple(a.Target[:]...), a.DotCross, a.LocalSpace, formatDenoised(a.Local...),
			degrees(a.Azimuth), degrees(a.Elevation), tuple(a.Distance)})
	}
	p.table("llllrrr", rows)
	for _, a := range r.Targets {
		if a.Reason != "" {
			p.blank()
			p.line("They differ at (%s), by %s:", tuple(a.Target[:]...), a.Reason)
			p.line("%s.", cmp.Or(whyMethodsDiffer[a.Reason], "this is a fault in bearing"))
		}
	}
}

func degrees(radians *float32) string {
	if radians == nil {
		return "-"
	}
	return fmt.Sprintf("%.2f°", roundToHundredths(float64(*radians)*180/math.Pi))
}
