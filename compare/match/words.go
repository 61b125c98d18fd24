package match

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/bearing/bearing/port/poses"
	"github.com/bearing/bearing/space/space64"
)

// Cause says in a sentence how the second file differs from the first, or why the poses cannot tell.
func (r *Result) Cause() string {
	const undecided = "The poses cannot decide: "
	switch r.Doubt {
	case TooFewPairs:
		return undecided + fmt.Sprintf("there are too few pairs, %d of the %d needed.", len(r.Pairs), MinPairs)
	case NoMovement:
		return undecided + "there is no movement, since most of a file's poses are in one place."
	case NoFit:
		return "No answer fits: no change of axes, unit or layout carries four fifths of the first file's poses onto the second's."
	case StraightLine:
		return undecided + fmt.Sprintf("the path is a straight line, and %d answers fit it.", len(r.Answers))
	case FlatPath:
		return undecided + fmt.Sprintf("the path is flat and only yaws, so it is its own mirror image, and %d answers fit it.", len(r.Answers))
	case CloseRivals:
		return undecided + fmt.Sprintf("%d answers fit about as well.", len(r.Answers))
	}
	return r.Describe(r.Answers[0])
}

// Describe puts one of r's answers into a sentence. It takes the first file's
// cameras to have the axes that its format gives them.
func (r *Result) Describe(a Answer) string {
	var clauses []string
	subject := None
	say := func(file File, again, anew, rest string) {
		if subject != file {
			again = fmt.Sprintf(anew, file)
		}
		subject, clauses = file, append(clauses, again+" "+rest)
	}
	if a.Reordered != None {
		ends := "first, not last"
		if r.set(a.Reordered).Quaternion == "wxyz" {
			ends = "last, not first"
		}
		say(a.Reordered, "its", "the %s file's", "quaternions have w "+ends)
	}
	if a.Inverted != None {
		say(a.Inverted, "it", "the %s file", "stores "+inverseOf(r.set(a.Inverted).Format))
	}
	for _, clause := range append(r.describeLocal(a), r.describeWorld(a)...) {
		say(Second, "its", "the %s file's", clause)
	}
	switch n := len(clauses); {
	case n == 0:
		return "The files hold the same poses, each as its format says."
	case n > 1:
		clauses[n-1] = "and " + clauses[n-1]
	}
	return "T" + strings.Join(clauses, ", ")[1:] + "."
}

// inverseOf says what a file stores if it holds the inverse of what its format says.
func inverseOf(f poses.Format) string {
	switch f {
	case poses.COLMAP:
		return "camera to world"
	case poses.CSV:
		return "world to object (world to camera)"
	}
	return "world to camera"
}

func (r *Result) describeLocal(a Answer) []string {
	if r.first.Local == (space64.Convention{}) {
		if a.Local == mgl64.Ident3() {
			return nil
		}
		return []string{"poses' own axes are " + formula(a.Local) + " of the first's"}
	}
	own, _ := nearestAxes(r.first.Local, a.Local)
	if own == cmp.Or(r.second.Local, r.first.Local) {
		return nil
	}
	name := func(a space64.Axis) string { return strings.ToUpper(a.String()) }
	return []string{fmt.Sprintf("cameras look along %s (with %s up and %s right)", name(own.Forward()), name(own.Up()), name(own.Right()))}
}

func (r *Result) describeWorld(a Answer) (clauses []string) {
	// Noise alone can turn a fitted world by about the errors, and scale or move it likewise.
	_, degrees := nearestAxes(space64.OpenGL(), a.World)
	onAxes, axes := degrees <= max(a.Degrees, leastDegrees) || a.Conversion != nil, formula(a.World)
	switch {
	case onAxes && a.Mirrored():
		clauses = append(clauses, "world is mirrored to "+axes)
	case onAxes && axes != formula(mgl64.Ident3()):
		clauses = append(clauses, "world is turned to "+axes)
	case !onAxes && a.Mirrored():
		clauses = append(clauses, "world is mirrored and turned")
	case !onAxes:
		turn := math.Acos(mgl64.Clamp((a.World.Trace()-1)/2, -1, 1))
		clauses = append(clauses, fmt.Sprintf("world is turned by %.3g°", mgl64.RadToDeg(turn)))
	}
	scale := a.Scale
	if a.Conversion != nil {
		scale = a.Conversion.From.Metres
	}
	if math.Abs(scale-1) > max(a.Distance/2, 1e-6) {
		clauses = append(clauses, fmt.Sprintf("lengths are %.6g times the first's", scale))
	}
	if a.Conversion == nil && a.Offset.Len() > max(a.Distance, leastDistance)*a.spread {
		clauses = append(clauses, "origin is elsewhere")
	}
	return clauses
}

// formula returns what the change of axes nearest to m makes of (x, y, z).
func formula(m mgl64.Mat3) string {
	to, _ := nearestAxes(space64.OpenGL(), m)
	return space64.Between(space64.OpenGL(), to).String()
}
