package homing

import (
	"math"
	"slices"

	"github.com/bearing/bearing/internal/vec"
)

// The tree suits any layout, but a walk down it is a chain of branches that cannot be
// predicted. So a radar has two shortcuts, which look cells up directly: a bitmap that
// shows most moves to be clear of all targets, and a grid that finds near targets where
// they are spread evenly. Either may give up, and then the tree answers.

// A survey describes where most of a radar's targets are.
type survey struct {
	low, size  [3]float64
	radius     float32 // that few targets exceed
	spacing    float64 // between targets, if they filled that box evenly; 0 if it has no size
	dimensions int     // the axes on which the box is longer than the spacing
}

// newSurvey looks at a few targets, and leaves the extreme ones out, so that an outlier
// does not stretch the box.
func newSurvey(targets []Target3, all *bounds) (s survey) {
	const samples = 17
	var sorted [4][samples]float32
	for i := range samples {
		t := &targets[(2*i+1)*len(targets)/(2*samples)]
		sorted[0][i], sorted[1][i], sorted[2][i], sorted[3][i] = t.Position[0], t.Position[1], t.Position[2], t.Radius
	}
	for i := range sorted {
		slices.Sort(sorted[i][:])
	}
	lows, highs := [3]float32{all.low.X, all.low.Y, all.low.Z}, [3]float32{all.high.X, all.high.Y, all.high.Z}
	for axis := range 3 {
		low, high := float64(sorted[axis][1]), float64(sorted[axis][samples-2])
		s.low[axis] = max(low-(high-low), float64(lows[axis]))
		s.size[axis] = min(high+(high-low), float64(highs[axis])) - s.low[axis]
	}
	s.radius = min(all.radius, 2*sorted[3][samples/2])

	// A flat world's targets share an area, and those on a line share a length.
	sizes := s.size
	slices.Sort(sizes[:])
	if sizes[2] < radarTiny {
		return s
	}
	for s.dimensions = 3; ; s.dimensions-- {
		room := 1 / float64(len(targets))
		for _, size := range sizes[3-s.dimensions:] {
			room *= size
		}
		// This root's last bit may differ between processors. It only sizes cells.
		s.spacing = math.Pow(room, 1/float64(s.dimensions))
		if s.dimensions == 1 || s.spacing < sizes[3-s.dimensions] {
			return s
		}
	}
}

// A ruler cuts one axis into cells. What lies beyond its ends is in the end cells.
type ruler struct {
	origin, scale float32
	last          int
}

// newRuler returns a ruler over the survey's box with about perSpacing groups of cells
// for each spacing, and never more, unless that is less than one group.
func (s *survey) newRuler(axis int, perSpacing float64, group int) ruler {
	cells := group * max(1, int(s.size[axis]/s.spacing*perSpacing))
	return ruler{float32(s.low[axis]), float32(float64(cells) / max(s.size[axis], s.spacing)), cells - 1}
}

// cell returns the cell of a coordinate that is in reach. A larger coordinate never gets
// an earlier cell, so the cells of a range's ends cover all that is between them.
func (r *ruler) cell(x float32) int {
	return int(min(max(int64((x-r.origin)*r.scale), 0), int64(r.last)))
}

// A lattice is a ruler for each axis.
type lattice struct {
	x, y, z ruler

	// reachSquare is the squared distance from the world's origin within which a cell's
	// number cannot overflow, or zero if the lattice is not in use.
	reachSquare float32
}

// open puts the lattice in use if all the targets are in its reach, and reports whether they are.
func (l *lattice) open(all *bounds) bool {
	reach := min(0x1p58/max(l.x.scale, l.y.scale, l.z.scale), radarLimit)
	if max(all.low.Largest(), all.high.Largest(), all.radius) > reach {
		return false
	}
	l.reachSquare = vec.Mul(reach, reach)
	return true
}
