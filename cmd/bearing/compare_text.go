package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bearing/bearing/compare"
)

// maxListed is how many rows or nodes a list shows before it counts the rest.
const maxListed = 10

// write puts the answer first, then the evidence, then the verdict.
func (r *compareReport) write(p *page) {
	r.writeHeading(p)
	r.writeAdvice(p)
	if r.Engine != nil {
		r.Engine.write(p)
	}
	if r.sceneFindings != nil {
		r.sceneFindings.write(p)
	}
	r.writeScenes(p)
	r.writeContestants(p)
	r.writeTurns(p)
	r.writeRadar(p)
	r.writeNavigation(p)
	p.blank()
	for _, failure := range r.Failures {
		p.line("unexplained: %s", failure)
	}
	summary := fmt.Sprintf("%s, %s unexplained against exact arithmetic", counted(r.Cases, "case"), grouped(r.Unexplained))
	if len(r.Turns) > 0 {
		summary += ", gonum and a fine integration"
	}
	if r.Engine != nil {
		summary += fmt.Sprintf(", %s against the engine", grouped(len(r.Engine.Disagreements)))
	}
	verdict := "FAIL"
	if r.passes() {
		verdict = "PASS"
	}
	p.line("%s: %s", summary, verdict)
}

func (r *compareReport) writeHeading(p *page) {
	if r.File != "" {
		p.line("%s", r.File)
	}
	conventions := "48 conventions"
	if r.Convention != nil {
		conventions = r.Convention.String()
	}
	heading := fmt.Sprintf("%s, %s, dead zone 1e-4 rad, seed %d", conventions, r.Width, r.Seed)
	if r.Timings != nil {
		code := "plain Go"
		if r.Timings.Vector {
			code = "vector kernels"
		}
		heading += ", " + r.Processor + ", " + code
	}
	p.line("%s", heading)
	p.blank()
}

func (r *compareReport) writeAdvice(p *page) {
	causes := map[compare.Cause]int{}
	for _, s := range r.Scenes {
		for cause, n := range s.Tally(compare.LocalSpace).Causes {
			causes[cause] += n
		}
	}
	switch {
	case r.Unexplained > 0:
		p.line("Some answers have no explanation: see the end.")
	case len(causes) == 0:
		p.line("The two methods agree on every case here.")
	case causes[compare.Rounding] > 0:
		p.line("Without shear or mirror the two methods agree, up to rounding in the matrix itself.")
	default:
		p.line("Without shear or mirror the two methods agree.")
	}
	p.line("What the observer sees (HUD, AI): dot/cross. Which part of the model (hit zones): local space.")
	if r.Timings != nil {
		p.line("Preparing an Observer pays %s for dot/cross, and %s for local space.",
			r.paysFrom(compare.DotCrossPrepared), r.paysFrom(compare.LocalSpacePrepared))
	}
}

func (r *compareReport) cost(contestant compare.Contestant) compare.SideCost {
	return r.Timings.Sides[slices.IndexFunc(r.Timings.Sides, func(c compare.SideCost) bool { return c.Contestant == contestant })]
}

func (r *compareReport) paysFrom(contestant compare.Contestant) string {
	if n := r.cost(contestant).BreakEven; n > 0 {
		return "from " + counted(n, "target")
	}
	return "at no count timed"
}

func (e *engineAnswers) write(p *page) {
	p.blank()
	p.line("The engine's own answers: %s of %s agree with bearing's.", grouped(e.Rows-len(e.Disagreements)), counted(e.Rows, "row"))
	for _, s := range e.Disagreements[:min(len(e.Disagreements), maxListed)] {
		p.line("line %d: %s", s.Line, s.Disagreement)
	}
	if more := len(e.Disagreements) - maxListed; more > 0 {
		p.line("and %s more: --json lists them all", grouped(more))
	}
}

func (r *compareReport) writeScenes(p *page) {
	p.blank()
	p.line("Answers that differ from dot/cross")
	rows := [][]string{{"observer", "cases", "local space", "mathgl Inv", "textbook", "mostly by"}}
	var example *compare.Case
	for _, s := range r.Scenes {
		row, why := []string{s.Name, grouped(s.Cases)}, []string(nil)
		for _, contestant := range []compare.Contestant{compare.LocalSpace, compare.MathglInverse, compare.Textbook} {
			t := s.Tally(contestant)
			row = append(row, share(t.Differ, s.Cases))
			if causes := byCount(t.Causes); len(causes) > 0 && !slices.Contains(why, causes[0]) {
				why = append(why, causes[0])
			}
		}
		rows = append(rows, append(row, strings.Join(why, "; ")))
		example = cmp.Or(s.Example, example)
	}
	p.table("lrrrrl", rows)
	p.line(`"textbook" is the common recipe: a dot product for front, and the sign of cross.y for right.`)
	switch {
	case example == nil:
	case r.File == "":
		p.line("See one: bearing where --scale -1,1,1 --target 1,0,-5")
	default:
		p.line("See one: bearing where --convention %v --target %s --layout columns --matrix %s",
			example.Convention, formatArgument(example.Target[:]), formatArgument(example.World[:]))
	}
}

// byCount returns the causes, the most frequent first.
func byCount(causes map[compare.Cause]int) (names []string) {
	for cause := range causes {
		names = append(names, string(cause))
	}
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(causes[compare.Cause(b)]-causes[compare.Cause(a)], cmp.Compare(a, b))
	})
	return names
}

// share returns part as a percentage of whole, which is 0 or 100 only if it is.
func share(part, whole int) string {
	percent := 100 * float64(part) / float64(whole)
	switch {
	case part == 0:
		return "0"
	case percent < 0.01:
		return "<0.01%"
	case percent < 10:
		return fmt.Sprintf("%.2g%%", percent)
	case percent > 99 && part < whole:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", percent)
}

// shownCounts returns the indices of the target counts that fit on the page.
func shownCounts(counts []int) (shown []int) {
	for i, n := range counts {
		if len(counts) <= 6 || i == 0 || i == len(counts)-1 || n == 2 || n == 8 || n == 64 {
			shown = append(shown, i)
		}
	}
	return shown
}

func (r *compareReport) writeContestants(p *page) {
	p.blank()
	rows, shown := [][]string{{"contestant", "wrong"}}, []int(nil)
	if t := r.Timings; t == nil {
		p.line("Wrong sides against exact arithmetic")
	} else {
		p.line("Wrong sides, and ns a target with set-up included (median of %d, spread %.0f%%)", t.Rounds, 100*t.Spread)
		shown = shownCounts(t.TargetCounts)
		for k, i := range shown {
			label := grouped(t.TargetCounts[i])
			if k == 0 {
				label = counted(t.TargetCounts[i], "target")
			}
			rows[0] = append(rows[0], label)
		}
		rows[0] = append(rows[0], "prepare from")
	}
	for i, t := range r.Scenes[0].Tallies {
		wrong, cases := 0, 0
		for _, s := range r.Scenes {
			wrong, cases = wrong+s.Tallies[i].Wrong, cases+s.Cases
		}
		row := []string{string(t.Contestant), share(wrong, cases)}
		if r.Timings != nil {
			cost := r.cost(t.Contestant)
			for _, k := range shown {
				row = append(row, nanoseconds(cost.Nanoseconds[k]))
			}
			if cost.BreakEven > 0 {
				row = append(row, counted(cost.BreakEven, "target"))
			}
		}
		rows = append(rows, row)
	}
	p.table("l"+strings.Repeat("r", len(shown)+1)+"l", rows)
}

func (r *compareReport) writeTurns(p *page) {
	if len(r.Turns) == 0 {
		return
	}
	p.blank()
	rows := [][]string{{"which way to turn?", "worst error", "wrong way", "ns a turn", "errors by"}}
	for i, t := range r.Turns {
		cost := "-"
		if r.Timings != nil {
			cost = nanoseconds(r.Timings.Turns[i].Nanoseconds)
		}
		rows = append(rows, []string{string(t.Contestant), fmt.Sprintf("%.1e", t.WorstError), share(t.WrongWay, t.Cases), cost, strings.Join(byCount(t.Causes), "; ")})
	}
	p.table("lrrrl", rows)
}

func nanoseconds(ns float64) string {
	if ns < 10 {
		return fmt.Sprintf("%.1f", ns)
	}
	return grouped(int(ns + 0.5))
}
