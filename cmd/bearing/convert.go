package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/spf13/cobra"

	"github.com/bearing/bearing/space"
	"github.com/bearing/bearing/transform"
)

type convertFlags struct {
	from, to                                            engineFlags
	point, direction, position, rotation, angles, scale *numbersFlag
	matrix                                              matrixFlag
	invert                                              bool
}

func convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert --from ENGINE --to ENGINE",
		Short: "Carry points, rotations or a whole pose from one engine to another",
		Long: "Carry points, rotations or a whole pose from one engine to another.\n" +
			"Quaternions and angles are read and printed in each engine's own order and unit.",
		Example: "  bearing convert --from blender --to gltf --point 1,2,3\n" +
			"  bearing convert --from unity --to godot --angles 10,20,30\n" +
			"  bearing convert --from unreal --from-unit cm --to unity --position 100,0,50 --angles P=10 Y=20 R=30\n" +
			"  bearing convert --from blender --from-local blender-camera --to opengl --position 0,-9,0 --angles 1.5708,0,0",
		Args: cobra.NoArgs,
	}
	f := &convertFlags{
		from: engineFlags{flag: "from"}, to: engineFlags{flag: "to"},
		point:     numbers(cmd, "point", "a point; repeat it for more", 3).repeated(),
		direction: numbers(cmd, "direction", "a direction or normal, to which units do not apply; repeat it for more", 3).repeated(),
		position:  numbers(cmd, "position", "a pose's position", 3),
		rotation:  numbers(cmd, "rotation", "a quaternion: "+quaternionUsage(), 4),
		angles:    numbers(cmd, "angles", "Euler angles", 3),
		scale:     numbers(cmd, "scale", "a pose's scale", 3),
		matrix:    newMatrixFlag(cmd, "a whole pose as a matrix"),
	}
	for _, e := range []*engineFlags{&f.from, &f.to} {
		cmd.Flags().StringVar(&e.engine, e.flag, "", "an engine's name, or letters such as RUB")
		cmd.Flags().StringVar(&e.unit, e.flag+"-unit", "", "its unit of length: m, cm, mm, km, in, ft, or so many metres (default m)")
		cmd.Flags().StringVar(&e.euler, e.flag+"-euler", "", "its Euler angles, as a name or formula (default the engine's)")
		cmd.Flags().StringVar(&e.local, e.flag+"-local", "", "the posed thing's own axes, such as blender-camera (default the world's)")
	}
	cmd.Flags().BoolVar(&f.invert, "invert", false, "invert each pose first, as for a view matrix or any other from world to camera")
	return reporting(cmd, func([]string) (report, error) {
		if err := cmp.Or(exclusive(cmd, "matrix", "position", "rotation", "angles", "scale"), exclusive(cmd, "rotation", "angles")); err != nil {
			return nil, err
		}
		return f.convert()
	})
}

func (f *convertFlags) convert() (report, error) {
	from, fromErr := f.from.resolve()
	to, toErr := f.to.resolve()
	points, pointErr := f.point.vectors()
	directions, directionErr := f.direction.vectors()
	if err := cmp.Or(fromErr, toErr, pointErr, directionErr); err != nil {
		return nil, err
	}
	r := &convertReport{From: from, To: to, Notes: toolNotes(from.Name, to.Name)}
	unit := float32(from.Metres / to.Metres)
	world := space.Between(from.Convention, to.Convention).WithUnit(unit)
	for _, p := range points {
		r.Points = append(r.Points, withoutNegativeZero(world.Point(p).Elem()))
	}
	for _, v := range directions {
		r.Directions = append(r.Directions, withoutNegativeZero(world.Direction(v).Elem()))
	}
	if err := f.convertPose(r, world, space.Between(from.Local, to.Local).WithUnit(unit)); err != nil {
		return nil, err
	}
	switch all := slices.Concat(slices.Concat(r.Points...), slices.Concat(r.Directions...), r.Rotation, r.Matrix); {
	case len(all) == 0:
		return nil, errors.New("give something to convert: --point, --direction, --position, --rotation, --angles, --scale or --matrix")
	case !finite(all...):
		return nil, errors.New("the result is beyond float32's range")
	}
	return r, nil
}

func (f *convertFlags) convertPose(r *convertReport, world, local space.Conversion) error {
	whole := f.position.isSet() || f.scale.isSet() || f.matrix.isSet()
	if !whole && !f.rotation.isSet() && !f.angles.isSet() {
		return nil
	}
	pose, err := f.pose(r.From)
	m := pose.Matrix()
	if f.matrix.isSet() {
		m, err = f.matrix.matrix()
	}
	if err != nil {
		return err
	}
	if f.invert {
		if m.Det() == 0 {
			return errors.New("the pose is singular, so it has no inverse")
		}
		m = m.Inv()
	}
	m = world.Pose(m, local)
	sheared := false
	if world == local && !f.matrix.isSet() && !f.invert {
		pose = pose.Convert(world) // keeps a negative scale on its own axis
	} else {
		pose, err = transform.Decompose(m)
		sheared = errors.Is(err, transform.ErrShear)
		if err != nil && !sheared {
			return err
		}
	}
	if whole || world.Mirrors() != local.Mirrors() {
		r.Position = withoutNegativeZero(pose.Position.Elem())
		r.Scale = withoutNegativeZero(pose.Scale.Elem())
		r.Matrix = withoutNegativeZero(m[:]...)
		r.Sheared = sheared
	}
	if f.angles.isSet() && !f.angles.given[0].Degrees && strings.HasSuffix(r.From.Euler.String(), "rad") {
		r.Notes = append(r.Notes, "--angles was read in radians, as the engine's code takes them: for degrees, write 90°")
	}
	q := pose.Rotation
	if r.To.Quaternion == "wxyz" {
		r.Rotation = withoutNegativeZero(q.W, q.X(), q.Y(), q.Z())
	} else {
		r.Rotation = withoutNegativeZero(q.X(), q.Y(), q.Z(), q.W)
	}
	if r.To.Euler != nil {
		r.Angles = withoutNegativeZero(r.To.Euler.Angles(q).Elem())
	}
	return nil
}

// pose returns the pose that the flags other than --matrix give.
func (f *convertFlags) pose(from engineSettings) (pose transform.Transform, err error) {
	pose.Position, pose.Scale = f.position.vector(mgl32.Vec3{}, &err), f.scale.vector(mgl32.Vec3{1, 1, 1}, &err)
	switch {
	case err != nil:
	case f.rotation.isSet():
		pose.Rotation, err = f.rotation.quaternion(from.Quaternion)
	case f.angles.isSet() && from.Euler == nil:
		err = fmt.Errorf("%s has no Euler angles of its own: give --from-euler, as an engine's name or a formula", from.Name)
	case f.angles.isSet():
		pose.Rotation, err = from.rotation(f.angles.given[0])
	}
	return pose, err
}
