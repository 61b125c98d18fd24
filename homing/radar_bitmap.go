package homing

import (
	"math"

	"github.com/bearing/bearing/internal/vec"
)

// A bitmap has a bit for each cell of a fine lattice, which is set if a target's centre
// is there. A word holds a brick of 4×4×4 cells, so a short move is held against eight
// words, without a branch.
type bitmap struct {
	lattice
	bricks           []uint64
	strideY, strideZ int

	// A move must be this far from a centre to be clear of it, plus speed times dt.
	// A target with a larger radius sets all the bricks that the excess reaches.
	radius, speed float32
}

const (
	brickCells = 4 // along each axis

	// bricksPerSpacing is under the cube root of 2, so there are at most two a target.
	bricksPerSpacing = 1.25
)

func (m *bitmap) build(targets []Target3, s *survey, all *bounds) {
	m.lattice = lattice{
		x: s.newRuler(0, bricksPerSpacing, brickCells),
		y: s.newRuler(1, bricksPerSpacing, brickCells),
		z: s.newRuler(2, bricksPerSpacing, brickCells),
	}
	if !m.open(all) {
		return
	}
	m.strideY = m.x.last/brickCells + 1
	m.strideZ = m.strideY * (m.y.last/brickCells + 1)
	m.bricks = m.bricks[:m.strideZ*(m.z.last/brickCells+1)]
	clear(m.bricks)
	m.radius, m.speed = s.radius*(1+radarSlack), float32(math.Sqrt(all.speedSquare)*(1+radarSlack))
	budget := 4 * len(m.bricks) // beyond which giants have filled it anyway
	for i := range targets {
		t := &targets[i]
		x, y, z := uint(m.x.cell(t.Position[0])), uint(m.y.cell(t.Position[1])), uint(m.z.cell(t.Position[2]))
		m.bricks[int(x/4)+int(y/4)*m.strideY+int(z/4)*m.strideZ] |= 1 << (x%4 + y%4*4 + z%4*16)
		if t.Radius > s.radius {
			budget -= m.fillAround(t, s.radius)
		}
		if budget < 0 {
			m.reachSquare = 0
			return
		}
	}
}

// fillAround sets the bricks that a target reaches with the part of its radius beyond the
// usual one, and returns how many those are.
func (m *bitmap) fillAround(t *Target3, usual float32) (count int) {
	p := positionOf(t)
	excess := t.Radius - usual + float32((t.Radius+p.Largest())*radarSlack)
	for z := m.z.cell(p.Z-excess) / brickCells; z <= m.z.cell(p.Z+excess)/brickCells; z++ {
		for y := m.y.cell(p.Y-excess) / brickCells; y <= m.y.cell(p.Y+excess)/brickCells; y++ {
			for x := m.x.cell(p.X-excess) / brickCells; x <= m.x.cell(p.X+excess)/brickCells; x++ {
				m.bricks[x+y*m.strideY+z*m.strideZ] = math.MaxUint64
				count++
			}
		}
	}
	return count
}

// A stretch is a range of cells on one axis, as masks of the two bricks that it is in.
type stretch struct{ first, second uint64 }

// stretches holds, for each axis, the stretch from one cell of a brick to a later one.
// Those beyond 3 are in the next brick.
var stretches = func() (table [3][brickCells][2 * brickCells]stretch) {
	for axis := range table {
		for bit := range 64 {
			cell := bit >> (2 * axis) % brickCells
			for from := range brickCells {
				for to := from; to < 2*brickCells; to++ {
					if from <= cell && cell <= to {
						table[axis][from][to].first |= 1 << bit
					}
					if cell+brickCells <= to {
						table[axis][from][to].second |= 1 << bit
					}
				}
			}
		}
	}
	return table
}()

// span returns the first brick that a range of coordinates is in, the range's first cell
// in that brick, and its last cell counted from the brick's start.
func (r *ruler) span(middle, half float32) (brick, from, to uint) {
	first := uint(r.cell(middle - half))
	return first / brickCells, first % brickCells, uint(r.cell(middle+half)) - first&^(brickCells-1)
}

// isClear reports whether a move surely touches no target, given its middle, half of it,
// and the margin of a hitQuery. The move must be within the lattice's reach.
func (m *bitmap) isClear(middle, half vec.Triple[float32], dt, margin float32) bool {
	reach := m.radius + float32(m.speed*dt) + margin
	if reach*reach > m.reachSquare {
		return false
	}
	x, fromX, toX := m.x.span(middle.X, magnitude(half.X)+reach)
	y, fromY, toY := m.y.span(middle.Y, magnitude(half.Y)+reach)
	z, fromZ, toZ := m.z.span(middle.Z, magnitude(half.Z)+reach)
	if toX|toY|toZ >= 2*brickCells {
		return false
	}
	// Where a range is in one brick, the second is the same, with an empty mask.
	bricks := m.bricks[int(x)+int(y)*m.strideY+int(z)*m.strideZ:]
	nextX, nextY, nextZ := int(toX/brickCells), int(toY/brickCells)*m.strideY, int(toZ/brickCells)*m.strideZ
	alongX, alongY, alongZ := &stretches[0][fromX][toX], &stretches[1][fromY][toY], &stretches[2][fromZ][toZ]
	row := func(i int) uint64 { return bricks[i]&alongX.first | bricks[i+nextX]&alongX.second }
	near := row(0)&alongY.first | row(nextY)&alongY.second
	far := row(nextZ)&alongY.first | row(nextZ+nextY)&alongY.second
	return near&alongZ.first|far&alongZ.second == 0
}
