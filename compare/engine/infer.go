package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Infer works out the conventions behind c's rows, and finds the faults in them. It
// tries every convention, and reports a value when the best-fitting ones agree on it
// and fit over half of the relevant rows. A row that they do not fit is a fault.
func Infer(c Capture) Findings {
	q := infer(c)
	q.suggestTolerance()
	q.findWarnings()

	f := q.found
	f.Engine, f.Rows, f.Skipped = c.engine, len(c.rows), c.skipped
	for _, r := range c.rows {
		for i, key := range keysOf[r.kind] {
			if key == "matrix" || key == "rotation" {
				f.Tolerance = max(f.Tolerance, r.fields[i].tolerance(0.99))
			}
		}
	}
	slices.SortStableFunc(f.Faults, func(a, b Fault) int { return cmp.Compare(a.Line, b.Line) })
	return f
}

// An inference builds the Findings of a Capture.
type inference struct {
	Capture
	found Findings

	unexplained []unexplained
}

// An unexplained row is at fault for no cause that has a name, and so may be just noisy.
type unexplained struct {
	*row
	fault int // its place in found.Faults
}

func infer(c Capture) *inference {
	q := &inference{Capture: c}
	layouts := q.findLayout()
	q.checkLocals(layouts)
	q.findEuler(q.findQuaternion(layouts))
	q.findAxes(layouts)
	q.findProjection(layouts)
	return q
}

// misfit reports a fault whose cause is not known.
func (q *inference) misfit(r *row, concerns properties, format string, args ...any) {
	q.unexplained = append(q.unexplained, unexplained{r, len(q.found.Faults)})
	q.fault(r.line, concerns, format, args...)
}

func (q *inference) fault(line int, concerns properties, format string, args ...any) {
	q.found.Faults = append(q.found.Faults, Fault{line, fmt.Sprintf(format, args...), concerns})
}

// A poll is how some rows chose among candidates.
type poll[R, C any] struct {
	// winners fit the most rows, and more than half. Without rows, they are all the
	// candidates. If there are none, the rows contradict each other.
	winners []C

	// misfits are the rows that a winner does not fit or, failing that, the most
	// promising candidate.
	misfits []R
	support int // how many rows a winner fits
}

// sampleRows is how many rows, spread evenly, show how promising a candidate is.
const sampleRows = 128

// vote polls the rows. It tries the most promising candidates first and drops each
// as soon as it falls behind, so a clean capture takes about one pass.
func vote[R, C any](rows []R, candidates []C, fits func(R, C) bool) (p poll[R, C]) {
	if len(rows) == 0 || len(candidates) == 0 {
		return poll[R, C]{winners: candidates}
	}
	misses := func(c C, step, limit int) (n int) {
		for i := 0; i < len(rows) && n <= limit; i += step {
			if !fits(rows[i], c) {
				n++
			}
		}
		return n
	}
	step := len(rows)/sampleRows + 1
	order, sampleMisses := make([]int, len(candidates)), make([]int, len(candidates))
	for i, c := range candidates {
		order[i], sampleMisses[i] = i, misses(c, step, len(rows))
	}
	slices.SortStableFunc(order, func(a, b int) int { return sampleMisses[a] - sampleMisses[b] })

	best, limit := candidates[order[0]], (len(rows)-1)/2
	for _, i := range order {
		if step > 1 && sampleMisses[i]*step >= len(rows) {
			break // it fits none of the sample, so it has no hope of half of the rows
		}
		n := misses(candidates[i], 1, limit)
		if n < limit {
			limit, p.winners = n, nil
		}
		if n == limit {
			p.winners, p.support = append(p.winners, candidates[i]), len(rows)-n
			best = p.winners[0]
		}
	}
	for _, r := range rows {
		if !fits(r, best) {
			p.misfits = append(p.misfits, r)
		}
	}
	return p
}

// evidence names the rows of one kind that support a poll's winners.
func (p poll[R, C]) evidence(kind string) string { return evidenceOf(p.support, kind) }

func evidenceOf(rows int, kind string) string {
	if rows == 0 {
		return ""
	}
	return fmt.Sprint(rows, " ", kind)
}

func joinEvidence(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ", ")
}

// distinct returns the different values that some candidates have.
func distinct[C any, V cmp.Ordered](candidates []C, value func(C) V) (values []V) {
	for _, c := range candidates {
		values = append(values, value(c))
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// conclude returns the finding that the candidates left by some evidence give.
func conclude[C any](remaining []C, value func(C) string, evidence, next string) Finding {
	switch values := distinct(remaining, value); {
	case len(values) == 0:
		return Finding{Next: "mend the faults: no convention fits more than half of the rows"}
	case evidence == "":
		return Finding{Next: next}
	case len(values) == 1:
		return Finding{Value: values[0], Evidence: evidence}
	default:
		return Finding{Evidence: evidence, Possible: values, Next: next}
	}
}

// fitsSome reports whether a row fits any of the candidates.
func fitsSome[R, C any](r R, candidates []C, fits func(R, C) bool) bool {
	return slices.ContainsFunc(candidates, func(c C) bool { return fits(r, c) })
}

// inLayouts pairs each candidate with each layout.
func inLayouts[C any](layouts []layout, candidates []C) (pairs []withLayout[C]) {
	for _, l := range layouts {
		for _, c := range candidates {
			pairs = append(pairs, withLayout[C]{l, c})
		}
	}
	return pairs
}

type withLayout[C any] struct {
	layout layout
	rest   C
}
