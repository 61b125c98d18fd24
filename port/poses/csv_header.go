package poses

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"
)

// label is a column's name, taken apart.
type label struct {
	key  string // its letters and digits, in lower case
	unit string // as in "x [m]", "x (m)" or "x_m"
}

var unitInName = regexp.MustCompile(`\s*[\[(]([^\[(]*)[\])]$|[_ ](mm|cm|km|m|ft|deg|degrees|rad|radians|ns|us|ms|s|sec|[mun]sec)$`)

// unitSymbols shortens units that are spelled out.
var unitSymbols = strings.NewReplacer(
	"kilo", "k", "centi", "c", "milli", "m", "micro", "u", "µ", "u", "μ", "u", "nano", "n",
	"meters", "m", "metres", "m", "meter", "m", "metre", "m", "inches", "in", "inch", "in", "feet", "ft", "foot", "ft",
	"seconds", "s", "second", "s", "secs", "s", "sec", "s")

func parseLabel(name string) (l label) {
	name = strings.ToLower(name)
	if m := unitInName.FindStringSubmatch(name); m != nil {
		name, l.unit = strings.TrimSuffix(name, m[0]), unitSymbols.Replace(strings.TrimSpace(m[1]+m[2]))
	}
	if name == "%time" { // as rostopic writes it
		l.unit = "ns"
	}
	l.key = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, name)
	return l
}

// A group is a way of naming columns that belong together. Its pattern matches their
// keys, and captures the part that tells them apart.
type group struct {
	members []string
	pattern *regexp.Regexp
}

// groups compiles patterns in which <> stands for a member's name.
func groups(members string, patterns ...string) (list []group) {
	for _, pattern := range patterns {
		pattern = strings.Replace(pattern, "<>", "("+strings.ReplaceAll(members, " ", "|")+")", 1)
		list = append(list, group{strings.Fields(members), regexp.MustCompile("^(?:" + pattern + ")$")})
	}
	return list
}

// The names of a pose's columns. Where a header has several, the earlier wins.
var (
	positionGroups = slices.Concat(
		groups("x y z", "<>", "(?:t|p|pos|position|trans|translation|loc|location)<>", "<>(?:pos|position)",
			"prsr<>", "t<>(?:odometry|world)device", ".+(?:pos|position|translation|location)<>"),
		groups("x y alt", "<>"))
	quaternionGroups = groups("w x y z", "q<>", "(?:quat|quaternion|rot|rotation|r|o|ori|orientation)<>", "<>(?:rot|quat)",
		"qrs<>", "q<>(?:odometry|world)device", ".+(?:quat|quaternion|rot|rotation|orientation)<>")
	angleGroups = slices.Concat(
		groups("x y z", "(?:rot|rotation|r|euler|eulerangles?|angle)<>", "<>rot", ".+(?:rot|rotation|euler|eulerangles)<>"),
		groups("roll pitch yaw", "<>", "(?:rot|rotation)<>"), groups("roll pitch heading", "<>"), groups("a0 a1 a2", "<>"))

	nameKeys = []string{"name", "imagename", "imagefile", "image", "filename", "filepath", "file", "label"}
	timeKeys = []string{"time", "timestamp", "trackingtimestamp", "t", "stamp", "seconds", "fieldheaderstamp"}

	metresInUnit     = map[string]float64{"m": 1, "cm": 0.01, "mm": 0.001, "um": 1e-6, "km": 1000, "in": 0.0254, "ft": 0.3048}
	timeDigitsInUnit = map[string]int{"ms": 3, "us": 6, "ns": 9}
)

// find returns the column of each of g's members, or nil unless all are there. The
// columns must be named alike but for the member.
func (g group) find(labels []label) (at []int, err error) {
	sets := map[string][]int{}
	var stems []string
	twice := map[string]int{}
	for i, l := range labels {
		m := g.pattern.FindStringSubmatchIndex(l.key)
		if m == nil {
			continue
		}
		stem, member := l.key[:m[2]]+"|"+l.key[m[3]:], slices.Index(g.members, l.key[m[2]:m[3]])
		if sets[stem] == nil {
			sets[stem], stems = slices.Repeat([]int{-1}, len(g.members)), append(stems, stem)
		}
		if sets[stem][member] >= 0 {
			twice[stem] = i
			continue
		}
		sets[stem][member] = i
	}
	for _, stem := range stems {
		if slices.Contains(sets[stem], -1) {
			continue
		}
		if i, ok := twice[stem]; ok {
			return nil, fmt.Errorf("column %d has the name of an earlier one, %.40q: rename the one that is not the pose's", i+1, labels[i].key)
		}
		if at != nil {
			return nil, fmt.Errorf("columns %d and %d may each start the pose: rename the columns of the one that you mean to x,y,z and qx,qy,qz,qw", at[0]+1, sets[stem][0]+1)
		}
		at = sets[stem]
	}
	return at, nil
}

// findGroup returns the columns of the first group that the labels hold, and its members.
func findGroup(list []group, labels []label) (at []int, members []string, err error) {
	for _, g := range list {
		if at, err := g.find(labels); at != nil || err != nil {
			return at, g.members, err
		}
	}
	return nil, nil, nil
}

// findKey returns the column with the earliest of the keys, or -1.
func findKey(keys []string, labels []label) int {
	for _, key := range keys {
		if i := slices.IndexFunc(labels, func(l label) bool { return l.key == key }); i >= 0 {
			return i
		}
	}
	return -1
}

// columns says where a table holds its poses.
type columns struct {
	labels     []label
	name, time int   // or -1
	position   []int // x, y, z
	quaternion []int // w, x, y, z; nil where there are angles
	angles     []int // in the order of angleNames
	angleNames []string

	metres     float64 // as in Set
	timeDigits int
}

// namesPose reports whether a line is the header of a table of poses, if only a faulty one.
func namesPose(names []string) bool {
	at, _, err := findGroup(positionGroups, parseLabels(names))
	return len(names) >= 6 && (at != nil || err != nil)
}

func parseLabels(names []string) []label {
	labels := make([]label, len(names))
	for i, name := range names {
		labels[i] = parseLabel(name)
	}
	return labels
}

func findColumns(names []string) (c columns, err error) {
	c.labels = parseLabels(names)
	if c.position, _, err = findGroup(positionGroups, c.labels); err != nil {
		return c, err
	}
	if c.position == nil {
		return c, errors.New("the header names no position: call its columns x, y and z")
	}
	if err := c.findRotation(); err != nil {
		return c, err
	}
	c.name, c.time = findKey(nameKeys, c.labels), findKey(timeKeys, c.labels)
	if c.time < 0 && len(names) == 8 && c.quaternion != nil && (c.labels[0].key == "" || c.labels[0].key == "index") {
		c.time = 0 // evo's index
	}
	if c.time >= 0 {
		c.timeDigits = timeDigitsInUnit[c.labels[c.time].unit]
	}
	for _, i := range c.position {
		metres := metresInUnit[c.labels[i].unit]
		if metres != 0 && c.metres != 0 && metres != c.metres {
			return c, errors.New("the position's columns have different units")
		}
		c.metres = max(c.metres, metres)
	}
	return c, nil
}

func (c *columns) findRotation() (err error) {
	if c.quaternion, _, err = findGroup(quaternionGroups, c.labels); c.quaternion != nil || err != nil {
		return err
	}
	if c.angles, c.angleNames, err = findGroup(angleGroups, c.labels); err != nil {
		return err
	}
	if c.angles == nil {
		return errors.New("the header names no whole rotation: call a quaternion's columns qx, qy, qz and qw, or Euler angles' rotx, roty and rotz")
	}
	if w := findKey([]string{"w", "qw", "quatw", "rotw", "rotationw"}, c.labels); w >= 0 && c.angleNames[0] == "x" {
		return fmt.Errorf("column %d may be a quaternion's w, or the rotation Euler angles: call a quaternion's columns qx, qy, qz and qw, or rename that column", w+1)
	}
	return nil
}

// others returns the columns, of so many, that are no part of a pose.
func (c *columns) others(count int) (at []int) {
	used := slices.Concat([]int{c.name, c.time}, c.position, c.quaternion, c.angles)
	for i := range count {
		if !slices.Contains(used, i) {
			at = append(at, i)
		}
	}
	return at
}

// order returns Set.Quaternion for these columns.
func (c *columns) order() string {
	switch {
	case c.quaternion == nil:
		return ""
	case c.quaternion[0] < c.quaternion[1]:
		return "wxyz"
	}
	return "xyzw"
}

func (c *columns) readQuaternion(cells []string, d *decimals) (mgl64.Quat, error) {
	var q [4]float64
	if err := d.parseAt(q[:], cells, c.quaternion...); err != nil {
		return mgl64.Quat{}, err
	}
	return unitQuat(q[0], q[1], q[2], q[3])
}
