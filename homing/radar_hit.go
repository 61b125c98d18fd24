package homing

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/batch"
	"github.com/bearing/bearing/internal/vec"
)

// maxFilteredTime keeps the square of a target's travel finite in the filters.
const maxFilteredTime = 1 << 20

// A hitQuery is a point's move as the filters read it, and the search along it.
type hitQuery struct {
	middle, half mgl32.Vec3 // the move runs from middle - half to middle + half
	dt           float32

	// margin is added to every radius. It covers the least radius that the move's own
	// size demands, and the rounding that grows with that size.
	margin float32

	path     path
	best     int32
	fraction float32
}

func (r *Radar3) firstHit(from, to *mgl32.Vec3, dt float32) (target int32, fraction float32) {
	start := vec.Load3((*[3]float32)(from))
	half := vec.Load3((*[3]float32)(to)).Sub(start).Scale(0.5)
	middle, sizeSquare := start.Add(half), start.Dot(start)+float32(4*half.Dot(half))
	filtered := sizeSquare <= radarLimit*radarLimit && dt >= 0 && dt <= maxFilteredTime
	margin := float32(vec.Sqrt(sizeSquare)*radarSlack) + radarTiny
	isClear := filtered && sizeSquare < r.bitmap.reachSquare && r.bitmap.isClear(middle, half, dt, margin)
	if isClear && len(r.targets) == r.firstOutlier() {
		return -1, 0
	}

	var q hitQuery
	q.path.from, q.path.dt = vec.Read3(from), float64(dt)
	q.path.step = vec.Read3(to).Sub(q.path.from)
	q.best, q.dt, q.margin = -1, dt, margin
	middle.Store((*[3]float32)(&q.middle))
	half.Store((*[3]float32)(&q.half))
	switch {
	case isClear:
	case filtered:
		r.hitsInBranch(&q, &r.root)
	case q.path.valid():
		for i := range int(r.root.count) {
			r.tryHit(&q, i)
		}
	default:
		return -1, 0
	}
	for i := r.firstOutlier(); i < len(r.targets); i++ {
		r.tryHit(&q, i)
	}
	return q.best, q.fraction
}

// tryHit makes the radar's target i the query's best, if it is.
func (r *Radar3) tryHit(q *hitQuery, i int) {
	index := r.indices[i]
	if q.beats(index) {
		return
	}
	fraction, hit := q.path.meets(&r.targets[i])
	if hit && (q.best < 0 || fraction < q.fraction || fraction == q.fraction && index < q.best) {
		q.best, q.fraction = index, fraction
	}
}

// beats reports whether the move starts inside a target with this index or a lower one.
func (q *hitQuery) beats(index int32) bool { return q.best >= 0 && q.fraction == 0 && q.best <= index }

func (r *Radar3) hitsInBranch(q *hitQuery, b *branch) {
	var list shortlist
	switch {
	case b.count == 0 || q.beats(b.lowest):
	case b.identical:
		r.tryHit(q, int(b.first))
	case b.count <= fanOut:
		for _, place := range list.targetsOnPath(r, b, q) {
			if place < b.count {
				r.tryHit(q, int(b.first+place))
			}
		}
	default:
		n := &r.nodes[b.node]
		for _, place := range list.branchesOnPath(n, q) {
			r.hitsInBranch(q, &n.branches[place])
		}
	}
}

// branchesOnPath lists the branches of n whose targets the move may touch. Each box is
// grown by how far those can reach, and must then overlap the box around the move. The
// sphere around it must be near the move's line, too, which counts for a long move.
func (s *shortlist) branchesOnPath(n *node, q *hitQuery) []int32 {
	if batch.Vector() {
		return s.places[:boxesOnPathKernel(s, n, q, 0, fanOut)]
	}
	middle, half := vec.Read3(&q.middle), vec.Read3(&q.half)
	count := 0
	for i := 0; i < fanOut && n.branches[i].count > 0; i++ {
		d, size := column(&n.center, i).Sub(middle), column(&n.half, i)
		reach := float64(n.radius[i] + float32(n.speed[i]*q.dt) + q.margin)
		if math.Abs(d.X)-size.X-math.Abs(half.X) > reach || math.Abs(d.Y)-size.Y-math.Abs(half.Y) > reach ||
			math.Abs(d.Z)-size.Z-math.Abs(half.Z) > reach {
			continue
		}
		across, radius := d.Cross(half), reach+float64(n.diagonal[i])
		if !(across.Dot(across) > vec.Mul(vec.Mul(radius, radius), half.Dot(half)+radarTiny*radarTiny)+radarTiny*radarTiny) {
			s.places[count] = int32(i)
			count++
		}
	}
	return s.places[:count]
}

// targetsOnPath lists the targets of a leaf that the move may touch, and perhaps some
// of those that follow it.
func (s *shortlist) targetsOnPath(r *Radar3, leaf *branch, q *hitQuery) []int32 {
	if batch.Vector() {
		return s.places[:targetsOnPathKernel(s, &r.targets[leaf.first], q, 0, fanOut)]
	}
	// A target further from the middle than both can go and its radius is not touched.
	middle, half := vec.Read3(&q.middle), vec.Read3(&q.half)
	reach := math.Sqrt(half.Dot(half)) + float64(q.margin)
	count := 0
	for i := range leaf.count {
		t := &r.targets[leaf.first+i]
		d, v := vec.Read3(&t.Position).Sub(middle), vec.Read3(&t.Velocity)
		own := float64(t.Radius) + vec.Mul(math.Abs(v.X)+math.Abs(v.Y)+math.Abs(v.Z), q.path.dt)
		if most := vec.Mul(own, 1+radarSlack) + reach; d.Dot(d) <= most*most {
			s.places[count] = i
			count++
		}
	}
	return s.places[:count]
}
