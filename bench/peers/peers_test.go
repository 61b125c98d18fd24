package main

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPeersAgreeWithBearing(t *testing.T) {
	for _, w := range workloads {
		for _, n := range []int{67, 20_003} {
			j := w.prepare(random{rand.New(rand.NewPCG(2, 0))}, roundUp(n, w.unit))
			for _, r := range j.rivals {
				if err := r.check(r.run); err != nil {
					t.Errorf("%s of %d, %s: %v", w.name, n, r.name, err)
				}
				if r.check(func() {}) == nil {
					t.Errorf("%s of %d, %s: doing nothing passes the check", w.name, n, r.name)
				}
			}
		}
	}
}

func TestChoosingWorkloads(t *testing.T) {
	chosen := must(choose("Sides, crowd", 100))
	if len(chosen) != 2 || chosen[0].name != "sides" || !slices.Equal(chosen[1].sizes, []int{2 * joints}) {
		t.Errorf("got %v, want sides, and a crowd of two characters", chosen)
	}
	if all := must(choose("", 0)); len(all) != len(workloads) {
		t.Errorf("got %d workloads, want all %d", len(all), len(workloads))
	}
	if _, err := choose("side", 0); err == nil {
		t.Error("an unknown workload is accepted")
	}
	if _, err := choose("", -1); err == nil {
		t.Error("a negative size is accepted")
	}
}
