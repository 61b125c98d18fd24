package main

const (
	armour      = 600 // the hits that kill an enemy
	repairTicks = 150 // for which it then drifts as a wreck
)

// A damage is what the missiles have done to one enemy.
type damage struct {
	hits       int
	wreckTicks int // until it is repaired
}

func (d damage) dead() bool { return d.wreckTicks > 0 }

// countHits repairs the wrecks a little, and then applies the latest tick's hits.
func (s *scene) countHits() {
	for i := range s.damage {
		if d := &s.damage[i]; d.dead() {
			d.hits, d.wreckTicks = 0, d.wreckTicks-1
		}
	}
	for _, h := range s.swarm.hits {
		d := &s.damage[h.enemy]
		if d.hits++; d.hits == armour {
			d.wreckTicks = repairTicks
		}
	}
}
