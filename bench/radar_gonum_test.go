package bench

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"gonum.org/v1/gonum/spatial/kdtree"

	"github.com/bearing/bearing/classify"
	"github.com/bearing/bearing/homing"
)

// A kdRadar does the radar's work with gonum's k-d tree.
type kdRadar struct {
	targets   []homing.Target3
	points    kdPoints
	tree      *kdtree.Tree
	reach, dt float32
}

func (k *kdRadar) Set(targets []homing.Target3, dt float32) {
	k.targets, k.points, k.reach, k.dt = targets, k.points[:0], 0, dt
	for i, t := range targets {
		k.points = append(k.points, kdPoint{t.Position, int32(i)})
		k.reach = max(k.reach, t.Radius+t.Velocity.Len()*dt)
	}
	k.tree = kdtree.New(k.points, false)
}

func (k *kdRadar) Acquire(which []int32, bullets []homing.Bullet3, c classify.Cone) {
	cos := float32(math.Cos(float64(c.HalfAngle)))
	cone := &kdCone{cc: cos * cos, rr: float64(c.Range * c.Range)}
	for i := range bullets {
		cone.position, cone.heading, which[i] = bullets[i].Position, bullets[i].Heading, -1
		if p, dd := k.tree.Nearest(cone); dd < cone.rr {
			which[i] = p.(*kdPoint).index
		}
	}
}

func (k *kdRadar) FirstHits(hits []int32, from, to []mgl32.Vec3) {
	middle, near := new(kdPoint), kdtree.NewDistKeeper(0)
	for i := range from {
		half := to[i].Sub(from[i]).Mul(0.5)
		r := half.Len() + k.reach
		middle.position = from[i].Add(half)
		near.Heap = append(near.Heap[:0], kdtree.ComparableDist{Dist: float64(r * r)})
		k.tree.NearestSet(near, middle)

		first, least := int32(-1), float32(2)
		for _, found := range near.Heap {
			j := found.Comparable.(*kdPoint).index
			if f, hit := homing.Sweep3(from[i], to[i], k.targets[j], k.dt); hit && (f < least || f == least && j < first) {
				first, least = j, f
			}
		}
		hits[i] = first
	}
}

type kdPoint struct {
	position mgl32.Vec3
	index    int32
}

func (p *kdPoint) Dims() int { return 3 }

func (p *kdPoint) Compare(c kdtree.Comparable, d kdtree.Dim) float64 {
	return float64(p.position[d] - c.(*kdPoint).position[d])
}

func (p *kdPoint) Distance(c kdtree.Comparable) float64 {
	dx, dy, dz := p.to(c)
	return float64(dx*dx + dy*dy + dz*dz)
}

func (p *kdPoint) to(c kdtree.Comparable) (dx, dy, dz float32) {
	q := &c.(*kdPoint).position
	return q[0] - p.position[0], q[1] - p.position[1], q[2] - p.position[2]
}

// A kdCone is a query to which all that is outside the cone lies at its range,
// so that the tree searches no farther than that.
type kdCone struct {
	kdPoint
	heading mgl32.Vec3
	cc      float32 // the half angle's cosine, squared
	rr      float64 // the range, squared
}

func (q *kdCone) Distance(c kdtree.Comparable) float64 {
	dx, dy, dz := q.to(c)
	dd, ahead := dx*dx+dy*dy+dz*dz, dx*q.heading[0]+dy*q.heading[1]+dz*q.heading[2]
	if ahead*ahead >= q.cc*dd && ahead >= 0 && float64(dd) < q.rr {
		return float64(dd)
	}
	return q.rr
}

type kdPoints []kdPoint

func (p kdPoints) Len() int                              { return len(p) }
func (p kdPoints) Index(i int) kdtree.Comparable         { return &p[i] }
func (p kdPoints) Slice(start, end int) kdtree.Interface { return p[start:end] }

func (p kdPoints) Pivot(d kdtree.Dim) int {
	plane := kdPlane{p, d}
	return kdtree.Partition(plane, kdtree.MedianOfRandoms(plane, 9))
}

// A kdPlane orders points along one axis.
type kdPlane struct {
	points kdPoints
	axis   kdtree.Dim
}

func (p kdPlane) Len() int      { return len(p.points) }
func (p kdPlane) Swap(i, j int) { p.points[i], p.points[j] = p.points[j], p.points[i] }

func (p kdPlane) Less(i, j int) bool {
	return p.points[i].position[p.axis] < p.points[j].position[p.axis]
}

func (p kdPlane) Slice(start, end int) kdtree.SortSlicer { return kdPlane{p.points[start:end], p.axis} }
