package engine

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// findWarnings notes what is suspect but not provably wrong, each thing once.
func (q *inference) findWarnings() {
	q.warnOfOpposedLens()
	q.warnOfLength()
	slices.SortStableFunc(q.found.Warnings, func(a, b Fault) int { return cmp.Compare(a.Line, b.Line) })
}

func (q *inference) warn(line int, concerns properties, format string, args ...any) {
	q.found.Warnings = append(q.found.Warnings, Fault{line, fmt.Sprintf(format, args...), concerns})
}

func (q *inference) warnOfOpposedLens() {
	aimed, seen := q.found.Forward.Value, q.found.ViewForward.Value // such as "+z" and "-z"
	if aimed == "" || seen == "" || aimed == seen || aimed[1:] != seen[1:] {
		return
	}
	if looks := q.ofKind(kindLook); len(looks) > 0 {
		q.warn(looks[0].line, 1<<forward|1<<viewForward,
			"look-at aims %s and the lens looks along %s, the opposite way: a camera would not see its target, though an object may face that way", aimed, seen)
	}
}

// warnOfLength warns of a quaternion that is not of length 1. The checks normalise it,
// but an engine that is given one may not.
func (q *inference) warnOfLength() {
	for i := range q.rows {
		r := &q.rows[i]
		if !slices.Contains(keysOf[r.kind], "rotation") {
			continue
		}
		f := r.get("rotation")
		if length := mgl64.Vec4(f.numbers).Len(); length > 0 && math.Abs(length-1) > 0.001+4*f.uncertainty() {
			q.warn(r.line, 1<<quaternion|allEuler, "the quaternion has length %.4g, not 1: it and any others like it were checked at length 1", length)
			return
		}
	}
}
