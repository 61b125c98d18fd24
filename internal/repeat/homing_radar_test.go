package repeat

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/homing"
)

func init() {
	listFunctions(homing.Sweep2, homing.Sweep3)
	listMethods[homing.Radar2]()
	listMethods[homing.Radar3]()
}

// manyTargets returns enough for a radar's tree to have nodes.
func manyTargets[T any](s *source) (targets []T) {
	for range 1 + s.below(3) {
		targets = append(targets, get[[]T](s)...)
	}
	return targets
}

// firstHits sums up a radar by where some fixed moves hit it.
func firstHits[V mgl32.Vec2 | mgl32.Vec3](hit func(from, to V, dt float32) (int32, float32)) []any {
	target, fraction := hit(V{-8, -8}, V{8, 8}, 0.5)
	return []any{target, fraction}
}
