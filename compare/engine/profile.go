package engine

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bearing/bearing/internal/euler"
	"github.com/bearing/bearing/internal/preset"
	"github.com/bearing/bearing/space"
)

// ErrProfile is wrapped by the error for text that is no profile, or names no property.
var ErrProfile = errors.New("invalid profile")

// Profile is what an engine is expected to do. What it leaves out is not checked,
// so the zero Profile expects only that there are no faults.
//
// JSON writes a Profile as {}, and gob refuses it. Save the text that
// [Profile.String] returns, read it with [ParseProfile], and call [Profile.Only] again.
type Profile struct {
	want    [propertyCount]string // the values that will do, joined by or
	ignored properties
}

const or = " or "

// ParseProfile reads an engine's name, such as "unity", or parts between
// semicolons, in any order and case:
//
//	RUB                         the axes
//	xyzw                        the order of a quaternion
//	Rz(a2)*Ry(a1)*Rx(a0) rad    the Euler angles
//	12,13,14                    where a matrix has its translation
//	0..1                        the depth from near to far
//	world_up +z                 any property, by its name in a [Check]
//
// The name of a clip space, such as "vulkan-clip", expects only depth and clip_up.
// Parts beside an engine's name replace what it has, as in "unity; 1..0". An
// unknown part, or two that contradict each other, get [ErrProfile].
func ParseProfile(s string) (Profile, error) {
	var named, own Profile
	for part := range strings.SplitSeq(s, ";") {
		into := &own
		values, err := parsePart(strings.TrimSpace(part))
		if p, ok := preset.Find(part); ok {
			into = &named
			values, err = presetValues(p)
		}
		if err != nil {
			return Profile{}, fmt.Errorf("%w: %w", ErrProfile, err)
		}
		for _, p := range slices.Sorted(maps.Keys(values)) {
			if into.want[p] != "" && into.want[p] != values[p] {
				return Profile{}, fmt.Errorf("%w: %s is both %s and %s", ErrProfile, about[p].name, into.want[p], values[p])
			}
			into.want[p] = values[p]
		}
	}
	for p, value := range own.want {
		if value != "" {
			named.want[p] = value
		}
	}
	return named, nil
}

func presetValues(p preset.Preset) (map[property]string, error) {
	depthRange, farAway, _ := strings.Cut(p.Depth, " ")
	values := map[property]string{}
	for _, part := range []string{p.Axes, p.Euler, p.Quaternion, p.Translation, depthRange, farAway} {
		more, err := parsePart(part)
		if err != nil {
			return nil, err
		}
		maps.Copy(values, more)
	}
	if p.WorldUp != "" {
		values[worldUp] = p.WorldUp
	}
	if strings.HasSuffix(p.Name, "-clip") { // its axes are those after the projection, not the camera's
		return map[property]string{depth: values[depth], clipUp: values[up]}, nil
	}
	if p.World { // its objects face every which way
		delete(values, forward)
		delete(values, up)
		delete(values, right)
	}
	return values, nil
}

var (
	nameEnd = regexp.MustCompile(`[a-z]\s*[ =:]\s*`)

	// needNoName are the properties whose values need no name before them.
	needNoName = []property{quaternion, translationAt, depth, farPlane}
)

func parsePart(part string) (map[property]string, error) {
	if part == "" {
		return nil, nil
	}
	if strings.Contains(part, "(") {
		f, err := euler.Parse(part)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", part, err)
		}
		return map[property]string{eulerFormula: f.Product(), eulerUnit: unitName(f.Degrees)}, nil
	}
	if c, err := space.ParseConvention(part); err == nil {
		return map[property]string{forward: c.Forward().String(), up: c.Up().String(), right: c.Right().String(), handedness: handName(c.RightHanded())}, nil
	}
	text, choices := strings.ToLower(part), needNoName
	if hand, ok := strings.CutSuffix(preset.Key(text), "handed"); ok {
		text, choices = hand, []property{handedness}
	} else if p, value, ok := cutName(text); ok {
		text, choices = value, []property{p}
	}
	values := strings.Split(strings.ReplaceAll(text, " ", ""), strings.TrimSpace(or))
	for _, p := range choices {
		if !slices.ContainsFunc(values, func(v string) bool { return !slices.Contains(about[p].values, v) }) {
			return map[property]string{p: strings.Join(values, or)}, nil
		}
	}
	if p := choices[0]; len(choices) == 1 {
		return nil, fmt.Errorf("%q: %s is one of %s", part, about[p].name, strings.Join(about[p].values, "; "))
	}
	return nil, fmt.Errorf(`%q is no part such as "RUB", "xyzw", "Rz(a2)*Ry(a1)*Rx(a0) rad", "12,13,14" or "0..1", and none of %s`,
		part, preset.Names(func(preset.Preset) bool { return true }))
}

// cutName splits a part such as "far plane = infinite" after the longest name of a property.
func cutName(part string) (p property, value string, ok bool) {
	const maxWords = 4 // more than any name has
	for _, at := range nameEnd.FindAllStringIndex(part, maxWords) {
		if named := propertiesNamed(part[:at[0]+1]).list(); len(named) == 1 {
			p, value, ok = named[0], part[at[1]:], true
		}
	}
	return p, value, ok
}

// groups are the other names that sets of properties go by.
var groups = map[string]properties{
	"axes": allAxes, "hand": 1 << handedness, "euler": allEuler, "angles": allEuler, "fov": 1 << fovUnit,
	"layout": 1 << translationAt, "translation": 1 << translationAt, "matrix": 1 << translationAt,
	"projection": allPerspective, "perspective": allPerspective,
}

func propertiesNamed(name string) properties {
	set := groups[preset.Key(name)]
	for p := range propertyCount {
		if preset.Key(about[p].name) == preset.Key(name) {
			set |= 1 << p
		}
	}
	return set
}

func (s properties) list() (all []property) {
	for p := range propertyCount {
		if s.has(p) {
			all = append(all, p)
		}
	}
	return all
}

// Only returns p limited to some properties, and to the faults that concern them.
// The names are those of a [Check], or the groups "axes", "euler", "layout" and
// "projection". An unknown name, or none, gets [ErrProfile].
//
// Of what is left, only undecided axes fail a [Report]. To insist that another
// property was measured, look at its Check's Result.
func (p Profile) Only(names ...string) (Profile, error) {
	var kept properties
	for _, name := range names {
		set := propertiesNamed(name)
		if set == 0 {
			var known []string
			for _, a := range about {
				known = append(known, a.name)
			}
			return Profile{}, fmt.Errorf("%w: %q is none of axes, layout, projection, %s", ErrProfile, name, strings.Join(known, ", "))
		}
		kept |= set
	}
	if kept == 0 {
		return Profile{}, fmt.Errorf("%w: no property is left to check", ErrProfile)
	}
	p.ignored |= ^kept
	return p, nil
}

// Pin returns the profile that expects all that f decides.
func (f Findings) Pin() (p Profile) {
	for i := range propertyCount {
		p.want[i] = f.of(i).Value
	}
	if p.want[eulerUnit] == "" {
		p.want[eulerFormula] = "" // a formula cannot be written without its unit
	}
	return p
}

// String returns what p expects, as [ParseProfile] reads it. What [Profile.Only]
// left out is not in it.
func (p Profile) String() string {
	for _, i := range p.ignored.list() {
		p.want[i] = ""
	}
	var parts []string
	var said properties
	// The letters imply a hand, so they will not do where another is expected.
	c, ok := conventionWith(p.want[right], p.want[up], p.want[forward])
	if hand := p.want[handedness]; ok && (hand == "" || hand == handName(c.RightHanded())) {
		parts, said = append(parts, c.String()), allAxes
	}
	for i, value := range p.want {
		switch i := property(i); {
		case value == "" || said.has(i):
		case i == eulerFormula:
			unit := p.want[eulerUnit][:3] // "deg" or "rad"
			parts = append(parts, value+" "+unit)
			said |= allEuler
		case i != farPlane && slices.Contains(needNoName, i):
			parts = append(parts, value)
		default:
			parts = append(parts, about[i].name+" "+value)
		}
	}
	return strings.Join(parts, "; ")
}
