package main

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/pasted"
	"github.com/bearing/bearing/internal/preset"
	"github.com/bearing/bearing/space"
)

// engineFlags name the engine that a conversion starts or ends in. flag is "from" or "to".
type engineFlags struct{ flag, engine, unit, euler, local string }

// engineSettings is what engineFlags mean.
type engineSettings struct {
	Name       string           `json:"name"`
	Convention space.Convention `json:"convention"`
	Local      space.Convention `json:"local"`
	Metres     float64          `json:"metres"`
	Quaternion string           `json:"quaternion"`
	Euler      *space.Euler     `json:"euler"`
	arguments  string
}

var metresIn = map[string]float64{"": 1, "m": 1, "cm": 0.01, "mm": 0.001, "km": 1000, "in": 0.0254, "inch": 0.0254, "ft": 0.3048}

func (e *engineFlags) resolve() (r engineSettings, err error) {
	if e.engine == "" {
		return r, fmt.Errorf("give --%s ENGINE: bearing conventions lists them", e.flag)
	}
	if p, _ := preset.Find(e.engine); p.WorldUp != "" && !p.World {
		return r, fmt.Errorf("%s is a thing's own axes, not those of its world: give the world as --%s, and --%[2]s-local %[1]s", p.Name, e.flag)
	}
	r.Name, r.Quaternion = e.engine, quaternionOrder(e.engine)
	if r.Convention, err = space.ParseConvention(e.engine); err != nil {
		return r, fmt.Errorf("--%s: %w", e.flag, err)
	}
	if r.Local, err = space.ParseConvention(cmp.Or(e.local, e.engine)); err != nil {
		return r, fmt.Errorf("--%s-local: %w", e.flag, err)
	}
	var ok bool
	if r.Metres, ok = parseUnit(e.unit); !ok {
		return r, fmt.Errorf("--%s-unit is %q, not m, cm, mm, km, in, ft or a number of metres from 1e-18 to 1e18", e.flag, e.unit)
	}
	name := cmp.Or(e.euler, e.engine)
	euler, err := space.ParseEuler(name)
	if err == nil {
		p, _ := preset.Find(name)
		r.Euler, r.arguments = &euler, cmp.Or(p.Arguments, "a0, a1, a2")
	} else if e.euler != "" {
		return r, fmt.Errorf("--%s-euler: %w", e.flag, err)
	}
	return r, nil
}

// parseUnit returns the metres in a unit of length, given by name or as a number.
func parseUnit(unit string) (metres float64, ok bool) {
	unit = strings.ToLower(strings.TrimSpace(unit))
	if metres, ok := metresIn[unit]; ok {
		return metres, true
	}
	metres, err := strconv.ParseFloat(unit, 64)
	return metres, err == nil && metres >= 1e-18 && metres <= 1e18
}

// rotation returns what e's engine makes of pasted angles.
func (e engineSettings) rotation(given pasted.Numbers) (mgl32.Quat, error) {
	angles, err := given.Ordered(strings.Split(e.arguments, ", ")...)
	if byAxis, axisErr := given.Ordered("x", "y", "z"); axisErr == nil && e.arguments == "roll, pitch, yaw" {
		angles, err = byAxis, nil // as Unreal's editor labels them
	}
	if err != nil {
		return mgl32.Quat{}, fmt.Errorf("--angles: %w", err)
	}
	v := mgl32.Vec3(toFloat32(angles.Values))
	if angles.Degrees && strings.HasSuffix(e.Euler.String(), "rad") {
		v = v.Mul(math.Pi / 180)
	}
	return e.Euler.Quat(v), nil
}
