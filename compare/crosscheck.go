package compare

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/bearing/bearing/classify"
	"github.com/bearing/bearing/compare/internal/contest"
)

// maxFailures is how many unexplained cases are put into words.
const maxFailures = 10

// CrossCheck runs every contestant on every case. It checks sides against exact
// arithmetic, turns against gonum, the radar against a loop over all targets, and
// navigation against a numerical integration. A failed check is counted in
// Agreement.Unexplained. The only error is ErrOptions.
func CrossCheck(o Options) (Agreement, error) {
	if err := o.check(); err != nil {
		return Agreement{}, err
	}
	return crossCheck(o, o.field()), nil
}

func crossCheck(o Options, field contest.Field) Agreement {
	c := checker{field: field, scenes: map[string]int{}, answers: make([][]classify.Side, len(field.Sides))}
	c.Agreement = Agreement{Width: field.Width, Failures: []string{}, Turns: []TurnTally{}, Radar: []HomingTally{}, Navigation: []HomingTally{}}
	trials, total := trialsOf(o, field.Round)
	done := 0
	for t := range trials {
		c.checkSides(t)
		if done++; done%64 == 0 || done == total {
			o.progress(done, total)
		}
	}
	if len(o.Poses) == 0 {
		sides := c.Cases
		c.checkTurns(rand.New(rand.NewPCG(o.Seed, 1)), sides/12)
		c.checkRadar(rand.New(rand.NewPCG(o.Seed, 2)), 1+sides/25_000)
		c.checkNavigation(rand.New(rand.NewPCG(o.Seed, 3)), 1+sides/2500)
	}
	return c.Agreement
}

// checker builds an Agreement.
type checker struct {
	Agreement
	field   contest.Field
	scenes  map[string]int    // indices in Scenes
	answers [][]classify.Side // by contestant, for the present trial
}

func (c *checker) scene(name string) *Scene {
	i, ok := c.scenes[name]
	if !ok {
		i, c.scenes[name] = len(c.Scenes), len(c.Scenes)
		s := Scene{Name: name}
		for _, contestant := range c.field.Sides {
			s.Tallies = append(s.Tallies, SideTally{Contestant: Contestant(contestant.Name), Causes: map[Cause]int{}})
		}
		c.Scenes = append(c.Scenes, s)
	}
	return &c.Scenes[i]
}

func (c *checker) checkSides(t trial) {
	scene, observer := c.scene(t.scene), newObserverFacts(t, c.field)
	for i, contestant := range c.field.Sides {
		c.answers[i] = append(c.answers[i][:0], make([]classify.Side, len(t.targets))...)
		contestant.Answer(c.answers[i], t.convention, t.world, t.targets)
	}
	for k, target := range t.targets {
		judged := observer.judgeCase(target)
		if (judged.difference == Mirror || judged.difference == Shear) && scene.Example == nil {
			scene.Example = &Case{t.convention, t.world, target}
		}
		explained := true
		for i, contestant := range c.field.Sides {
			answer := c.answers[i][k]
			if !scene.Tallies[i].count(judged, contestant.Method, answer) {
				explained = false
				c.fail("%s in %v answers %q where dot/cross is exactly %q and local space %q: world %v, target %v",
					contestant.Name, t.convention, answer, classify.Side(judged.seen.Side), classify.Side(judged.local.Side),
					[16]float64(t.world), target)
			}
		}
		scene.Cases++
		c.addCase(explained)
	}
}

func (c *checker) addCase(explained bool) {
	c.Cases++
	if !explained {
		c.Unexplained++
	}
}

func (c *checker) fail(format string, args ...any) {
	if len(c.Failures) < maxFailures {
		c.Failures = append(c.Failures, fmt.Sprintf(format, args...))
	}
}

// homingTally returns the contestant's tally in a scene, which it adds to tallies if it is new.
func homingTally(tallies *[]HomingTally, contestant Contestant, scene string) *HomingTally {
	i := slices.IndexFunc(*tallies, func(t HomingTally) bool { return t.Contestant == contestant && t.Scene == scene })
	if i < 0 {
		i = len(*tallies)
		*tallies = append(*tallies, HomingTally{Contestant: contestant, Scene: scene, Causes: map[Cause]int{}})
	}
	return &(*tallies)[i]
}

// count adds an answer that differs by a cause, or by "" if it is the judge's. It reports
// whether that is explained.
func (t *HomingTally) count(cause Cause, off float64) bool {
	t.Cases++
	if cause != "" {
		t.Differ++
		t.Causes[cause]++
	}
	if off > t.WorstError && !math.IsInf(off, 0) {
		t.WorstError = off
	}
	return cause != Unexplained
}

// count adds one answer, and reports whether all about it is explained.
func (t *SideTally) count(judged *judgedCase, method contest.Method, answer classify.Side) bool {
	own := judged.explain(method, answer)
	if own != "" {
		t.Wrong++
	}
	cause, seen := own, classify.Side(judged.seen.Side)
	switch method {
	case contest.CrossY:
		seen &^= classify.Above | classify.Below
	case contest.ExactDotCross:
	default:
		if own != Unexplained {
			cause = cmp.Or(judged.difference, own)
		}
	}
	if answer != seen {
		t.Differ++
		t.Causes[cause]++
	}
	if cause == Unexplained {
		t.Unexplained++
	}
	return cause != Unexplained
}
