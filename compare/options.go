// Package compare cross-checks and times the ways to answer "Which side is the
// target on?" and "Which way does the bullet turn?": bearing's own, the
// textbook's on mathgl, and gonum's. It also cross-checks package homing's radar
// ("Which target?") and its proportional navigation ("Which path?").
//
// [CrossCheck] holds every contestant to an independent judge, and gives each
// disagreement a cause that a test of that very case establishes. [Time] races
// them. Both take your own poses, so that a test can ask whether the methods
// agree on your scene.
package compare

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/compare/internal/contest"
	"github.com/bearing/bearing/compare/internal/contest/contest64"
	"github.com/bearing/bearing/internal/vec"
	"github.com/bearing/bearing/space"
	"github.com/bearing/bearing/transform"
)

// ErrOptions is wrapped by the error for Options that ask for no possible run.
var ErrOptions = errors.New("invalid options")

const (
	defaultCases = 120_000
	maxCases     = 100_000_000
	maxTargets   = 1 << 20
	maxCounts    = 64
)

// Options says what to compare. The zero value is the default run.
type Options struct {
	// Convention gives the observers' own axes. Zero means all 48 in turn, and
	// is an error with Poses.
	Convention space.Convention

	// Seed chooses the made-up scenes. Any value will do.
	Seed uint64

	// Cases is how many pairs of observer and target to make up, at the least.
	// A sixth as many turns come on top, and a thirtieth as many radar queries and
	// steps of navigation. Zero means 120,000, and the limit is 100 million.
	Cases int

	// TargetCounts are the numbers of targets an observer to time: up to 64 of
	// them, each from 1 to 1,048,576. None means a ladder from 1 to 4,096.
	TargetCounts []int

	// Float64 checks and times the float64 twins, mgl64 and all, in place of the
	// float32 packages. Poses are widened.
	Float64 bool

	// Poses, if any, replace the made-up scenes.
	Poses []Pose

	// Progress, unless nil, is called now and then on the caller's goroutine.
	Progress func(done, total int)
}

// Pose is an observer and what it looks at. Its matrix must be affine, which the
// zero matrix and one stored by rows are not, or it gets [ErrOptions]. One that is
// singular or not finite is no error: the methods must then agree with the judge
// that it is invalid.
type Pose struct {
	Scene   string       // poses with the same name are counted together
	World   mgl32.Mat4   // from the observer's local space to world space
	Targets []mgl32.Vec3 // in world space
}

func (o Options) check() error {
	switch {
	case o.Cases < 0 || o.Cases > maxCases:
		return fmt.Errorf("%w: %d cases: it must be from 0, for the default, to %d", ErrOptions, o.Cases, maxCases)
	case len(o.Poses) > 0 && o.Convention == (space.Convention{}):
		return fmt.Errorf("%w: poses need the convention of their own axes", ErrOptions)
	case len(o.TargetCounts) > maxCounts:
		return fmt.Errorf("%w: %d target counts: the limit is %d", ErrOptions, len(o.TargetCounts), maxCounts)
	}
	if len(o.Poses) > 0 && !slices.ContainsFunc(o.Poses, func(p Pose) bool { return len(p.Targets) > 0 }) {
		return fmt.Errorf("%w: no pose has a target, so nothing would be checked", ErrOptions)
	}
	for i, p := range o.Poses {
		if m := (*[16]float32)(&p.World); vec.Finite4x4(m) && !vec.Affine(m) {
			return fmt.Errorf("%w: pose %d: %w", ErrOptions, i, transform.ErrNotAffine)
		}
	}
	for _, n := range o.TargetCounts {
		if n < 1 || n > maxTargets {
			return fmt.Errorf("%w: %d targets an observer: it must be from 1 to %d", ErrOptions, n, maxTargets)
		}
	}
	return nil
}

func (o Options) field() contest.Field {
	if o.Float64 {
		return contest64.New()
	}
	return contest.New()
}

func (o Options) progress(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}
