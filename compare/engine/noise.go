package engine

import (
	"errors"
	"fmt"
	"slices"
)

// ErrTolerance is wrapped by the error for a tolerance that is out of range.
var ErrTolerance = errors.New("invalid tolerance")

// noisyKeys are the results that noise is allowed in. Noise in what they are checked
// against, such as positions and angles, shows as noise in them.
var noisyKeys = []string{"matrix", "rotation", "right", "up", "forward"}

// WithTolerance returns a copy of c that allows for noise, as in poses from motion
// capture. Each number of a matrix, quaternion or axis may then be off by tolerance, or
// by that fraction of itself if it is larger than 1. The rounding of its printed digits
// is always allowed for. A tolerance that is negative, NaN, or 1 or more gets
// ErrTolerance.
func (c Capture) WithTolerance(tolerance float64) (Capture, error) {
	if !(tolerance >= 0 && tolerance < 1) {
		return Capture{}, fmt.Errorf("%w: %v is not from 0 to below 1, such as 0.01", ErrTolerance, tolerance)
	}
	return c.withNoise(tolerance), nil
}

func (c Capture) withNoise(noise float64) Capture {
	c.rows = slices.Clone(c.rows)
	for i := range c.rows {
		r := &c.rows[i]
		r.fields = slices.Clone(r.fields)
		for j, key := range keysOf[r.kind] {
			if slices.Contains(noisyKeys, key) {
				r.fields[j].noise = noise
			}
		}
	}
	return c
}

// suggestTolerance adds a hint to the faults that noise is the likely cause of: those
// that a small tolerance explains, if they are common or only just miss. A lone row
// that is far off among exact ones is a mistake, not noise.
func (q *inference) suggestTolerance() {
	if len(q.unexplained) == 0 {
		return
	}
	noise, ok := q.likelyNoise()
	if !ok {
		return
	}
	rows, misfits := map[string]int{}, map[string]int{} // by kind
	for _, r := range q.rows {
		rows[r.kind]++
	}
	for _, u := range q.unexplained {
		misfits[u.kind]++
	}
	left := stillUnexplained(q.Capture, noise)
	hint := fmt.Sprintf("; if the numbers are noisy, try --tolerance %v", noise)
	for _, u := range q.unexplained {
		common := 4*misfits[u.kind] >= rows[u.kind]
		onlyJust := noise <= 100*u.fields[len(u.fields)-1].tolerance(1)
		if !left[u.index] && (common || onlyJust) {
			q.found.Faults[u.fault].Message += hint
		}
	}
}

// likelyNoise returns the smallest round tolerance that explains as many rows as the
// largest does, and whether that is any. It judges by a sample.
func (q *inference) likelyNoise() (noise float64, ok bool) {
	const sampleSize = 500
	suspects := map[int]bool{}
	for i := 0; i < len(q.unexplained); i += len(q.unexplained)/sampleSize + 1 {
		suspects[q.unexplained[i].index] = true
	}
	var sample Capture
	for i, r := range q.rows {
		if suspects[i] || i%(len(q.rows)/sampleSize+1) == 0 {
			sample.rows = append(sample.rows, r)
		}
	}
	tolerances := []float64{1e-5, 1e-4, 0.001, 0.01}
	if len(suspects) > 3 { // with fewer rows, some formula would fit by chance
		tolerances = append(tolerances, 0.03)
	}
	most := 0
	for _, tolerance := range tolerances {
		left, explained := stillUnexplained(sample, tolerance), 0
		for index := range suspects {
			if !left[index] {
				explained++
			}
		}
		if explained > most {
			noise, most = tolerance, explained
		}
	}
	return noise, most > 0
}

// stillUnexplained returns the indices of the rows that a tolerance leaves unexplained.
func stillUnexplained(c Capture, noise float64) map[int]bool {
	left := map[int]bool{}
	for _, u := range infer(c.withNoise(noise)).unexplained {
		left[u.index] = true
	}
	return left
}
