package main

import (
	"strings"
	"testing"

	"github.com/bearing/bearing/classify"
	"github.com/bearing/bearing/space"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestBadFlags(t *testing.T) {
	for args, want := range map[string]string{
		"-convention RRB":      "invalid convention",
		"-frames -1":           "must not be negative",
		"-frames 3 -png a.png": "is for the window",
		"-time NaN":            "from 0 to 600",
		"-time 1e9":            "from 0 to 600",
		"-colour":              "not defined",
		"a.png":                "unexpected argument",
	} {
		var stderr strings.Builder
		if status := run(strings.Fields(args), &stderr); status != 2 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: exit status %d and %q, want 2 and %q", args, status, stderr.String(), want)
		}
	}
}

func TestCameraEasesToWhatIsPicked(t *testing.T) {
	s, err := newScene(space.LeftHandedZUp(), 0)
	check(t, err)
	s.picked = thing{enemyBatch, 3}
	gap := func() float32 { return s.enemies[3].Position.Sub(s.camera.Position).Len() }
	start, before := s.camera.Position, gap()
	check(t, s.step())
	if moved := s.camera.Position.Sub(start).Len(); moved == 0 || moved > before/30 {
		t.Errorf("in one tick the camera moved %v, with %v to go", moved, before)
	}
	for range 300 {
		check(t, s.step())
	}
	side := classify.LocalSpace(s.convention, s.camera.Matrix(), s.enemies[3].Position)
	if gap() > 20 || !side.Has(classify.Front) {
		t.Errorf("after five seconds the enemy is %v away and %v", gap(), side)
	}
}
