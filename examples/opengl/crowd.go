package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/space"
	"github.com/bearing/bearing/transform"
)

const (
	mantaCount  = 600
	mantaSpeed  = 3.5
	shoalRadius = 75
)

// A crowd is a shoal of mantas that circles below the battle. Where they are
// depends only on the time, so they are animated once a frame, and not each tick.
type crowd struct {
	rig    *rig
	mantas []manta
	locals []transform.Transform // jointCount for each manta
	models []mgl32.Mat4          // likewise
}

// A manta is what sets one of the crowd apart.
type manta struct {
	start, phase         float64 // round the circle in radians, and through a wing beat
	radius, height, size float32
	tint                 mgl32.Vec4
}

func newCrowd(c space.Convention) (crowd, error) {
	rig, err := newMantaRig(c)
	if err != nil {
		return crowd{}, err
	}
	random := rand.New(rand.NewPCG(1, 1))
	mantas := make([]manta, mantaCount)
	for i := range mantas {
		mantas[i] = manta{
			start:  2 * math.Pi * float64(i) / mantaCount,
			phase:  random.Float64(),
			radius: shoalRadius + 28*(random.Float32()-0.5),
			height: -12 - 10*random.Float32(),
			size:   0.6 + 0.7*random.Float32()*random.Float32(),
			tint:   mgl32.Vec4{0.7 + 0.3*random.Float32(), 1, 0.8 + 0.2*random.Float32(), 1},
		}
	}
	return crowd{
		rig:    rig,
		mantas: mantas,
		locals: make([]transform.Transform, mantaCount*jointCount),
		models: make([]mgl32.Mat4, mantaCount*jointCount),
	}, nil
}

// mantaPlace returns where manta i is in the world. It swims to the left round its circle.
func (s *scene) mantaPlace(i int) transform.Transform {
	m, t := s.crowd.mantas[i], s.seconds()
	azimuth := float32(math.Mod(m.start-t*mantaSpeed/shoalRadius, 2*math.Pi))
	swell := 0.5*t + 2*math.Pi*m.phase
	centre := s.toward(-2.15, 0, 64)
	place := sized(centre.Add(s.toward(azimuth, 0, m.radius)).Add(s.up().Mul(m.height+wave(swell))), m.size)
	place.Rotation = transform.YawPitchRoll(s.convention, azimuth-math.Pi/2, 0.14*wave(swell+math.Pi/2), 0.25*wave(swell)-0.1)
	return place
}

// composeCrowd animates every manta, and fills b with their places, joints and bounds.
func (s *scene) composeCrowd(b *batch) {
	c, t := &s.crowd, s.seconds()
	for i, m := range c.mantas {
		// Blend the two key frames on either side of now, and then toward a glide. Small ones beat faster.
		key, between := math.Modf((m.phase + 0.35*t/float64(m.size)) * strokeKeys)
		before, after := &c.rig.stroke[int(key)%strokeKeys], &c.rig.stroke[int(key+1)%strokeKeys]
		locals := c.locals[i*jointCount:][:jointCount]
		transform.Blend(locals, before[:], after[:], float32(between))
		transform.Blend(locals, locals, c.rig.glide[:], max(0, wave(0.4*t+40*m.phase)))
		b.add(s.mantaPlace(i), m.tint)
	}
	b.finish()

	// One call serves the whole crowd.
	b.skins = slices.Grow(b.skins, len(c.models))[:len(c.models)]
	c.rig.skeleton.Models(c.models, c.locals)
	c.rig.skeleton.Skin(b.skins, c.models)
	for i := range c.mantas {
		b.bounds = append(b.bounds, posedBounds(c.rig.reach[:], b.skin(i)))
	}
}
