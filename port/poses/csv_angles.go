package poses

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/bearing/bearing/internal/axis"
	"github.com/bearing/bearing/space/space64"
)

// realityCapture is the formula of RealityCapture's roll, pitch and heading.
const realityCapture = "Rz(-a2)*Rx(a1)*Ry(a0) deg"

// angleReader makes rotations of a table's Euler angles.
type angleReader struct {
	euler   space64.Euler
	at      [3]int     // the column of each of euler's angles
	factor  mgl64.Vec3 // from the column's unit to euler's
	largest float64    // of the angles so far
}

func newAngleReader(c *columns, names []string, o ReadOptions, s *Set) (*angleReader, error) {
	r := &angleReader{}
	order := [3]int{0, 1, 2}
	var err error
	switch {
	case c.angleNames[2] == "heading" && (c.labels[c.position[2]].key == "alt" || c.name == 0 && c.angles[2] == 4 && c.angles[0] == 6):
		r.euler, err = space64.ParseEuler(realityCapture)
		s.note("the header is RealityCapture's, whose world is RFU and whose cameras' own axes are RUB")
	case o.Euler == nil || *o.Euler == space64.Euler{}:
		err = ErrEuler
	default:
		r.euler = *o.Euler
		order, err = angleOrder(c.angleNames, o)
	}
	if err != nil {
		return nil, err
	}
	formula := r.euler.String()
	for i, member := range order {
		r.at[i], r.factor[i] = c.angles[member], 1
		switch unit := c.labels[r.at[i]].unit; {
		case r.inRadians() && (strings.HasPrefix(unit, "deg") || unit == "°"):
			r.factor[i] = math.Pi / 180
		case !r.inRadians() && strings.HasPrefix(unit, "rad"):
			r.factor[i] = 180 / math.Pi
		}
		formula = strings.Replace(formula, fmt.Sprintf("a%d)", i), names[r.at[i]]+")", 1)
	}
	if r.factor != (mgl64.Vec3{1, 1, 1}) {
		formula = formula[:len(formula)-len(" rad")] + ", in the header's units"
	}
	s.note("the angles are read as %s", formula)
	return r, nil
}

func (r *angleReader) inRadians() bool { return strings.HasSuffix(r.euler.String(), "rad") }

var eulerTurn = regexp.MustCompile(`R([xyz])\(-?a([012])\)`)

// angleOrder returns, for each of o.Euler's angles, the index of its name among members.
func angleOrder(members []string, o ReadOptions) (order [3]int, err error) {
	if members[0] == "a0" {
		return [3]int{0, 1, 2}, nil
	}
	about := []int{0, 1, 2} // the axis that each member turns about
	if members[0] == "roll" {
		for i, name := range o.AngleNames {
			order[i] = slices.Index([]string{"roll", "pitch", "yaw"}, name)
		}
		if slices.Equal(slices.Sorted(slices.Values(order[:])), about) {
			return order, nil
		}
		if o.Axes != (space64.Convention{}) {
			about = []int{axis.Index(o.Axes.Forward()), axis.Index(o.Axes.Right()), axis.Index(o.Axes.Up())}
		}
		// All agree on the words where X is forward and Z vertical, and where X is sideways and Y
		// vertical. Elsewhere some go by the directions, and others call the turn about X the roll.
		if o.Axes == (space64.Convention{}) || !slices.Equal(about, []int{0, 1, 2}) && !slices.Equal(about, []int{2, 0, 1}) {
			return order, fmt.Errorf("it is unclear which axes %s turn about in this engine: call the columns rotx, roty and rotz", strings.Join(members, ", "))
		}
	}
	for _, turn := range eulerTurn.FindAllStringSubmatch(o.Euler.String(), -1) {
		order[turn[2][0]-'0'] = slices.Index(about, int(turn[1][0]-'x'))
	}
	if order[0] == order[1] || order[1] == order[2] || order[0] == order[2] {
		return order, fmt.Errorf("%v turns twice about one axis, so the columns' names do not say which is which: call them a0, a1 and a2", o.Euler)
	}
	return order, nil
}

func (r *angleReader) read(cells []string, d *decimals) (mgl64.Quat, error) {
	var angles mgl64.Vec3
	if err := d.parseAt(angles[:], cells, r.at[:]...); err != nil {
		return mgl64.Quat{}, err
	}
	for i := range angles {
		angles[i] *= r.factor[i]
		r.largest = max(r.largest, math.Abs(angles[i]))
	}
	q := r.euler.Quat(angles)
	if math.IsNaN(q.Len()) {
		return q, fmt.Errorf("an angle of %g is too large", r.largest)
	}
	return q, nil
}

func (r *angleReader) explain(s *Set) {
	if r.inRadians() && r.largest > 7 {
		s.note("warning: the angles are read as radians, but reach %.4g: if they are degrees, add [deg] to their columns' names", r.largest)
	}
}
