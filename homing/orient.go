package homing

import (
	"github.com/bearing/bearing/internal/batch"
	"github.com/bearing/bearing/internal/vec"
	"github.com/bearing/bearing/space"
	"github.com/bearing/bearing/transform"
)

// Orient3 puts poses[i] at the bullet b[i], and turns it as [transform.Follow] does.
func Orient3(c space.Convention, poses []transform.Transform, b []Bullet3) {
	batch.SameLength("homing: Orient3", len(poses), len(b))
	for i := range b {
		if vec.Load3((*[3]float32)(&b[i].Position)).Finite() && vec.Read3(&b[i].Heading).Finite() {
			poses[i].Position = b[i].Position
			poses[i].Rotation = transform.Follow(c, poses[i].Rotation, b[i].Heading)
		}
	}
}
