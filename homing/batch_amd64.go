//go:build !purego

package homing

import (
	"math"

	"github.com/bearing/bearing/internal/batch"
)

// Each function here does the whole blocks of a batch, if the processor can,
// and returns where the plain loop takes over. The kernels do not keep lead within
// a lock angle, so they leave such a guide alone.

func all2Blocks(p *plan, dst []Status, b []Bullet2, t *Target2, reach float32) int {
	if p.lead && p.lock < math.Pi {
		return 0
	}
	return batch.Run(len(b), func(i, n int) (int, uint8) {
		return stepAll2AVX2((*uint8)(&dst[i]), &b[i].Position[0], n, &p.keep[0], p.lead, &t.Position[0], &reach)
	}, func(i int) { dst[i] = p.step2(&b[i], t, reach) })
}

func each2Blocks(p *plan, dst []Status, b []Bullet2, t []Target2, which []int32) int {
	if len(t) == 0 || p.lead && p.lock < math.Pi {
		return 0
	}
	return batch.Run(len(b), func(i, n int) (int, uint8) {
		return stepEach2AVX2((*uint8)(&dst[i]), &b[i].Position[0], n, &p.keep[0], p.lead, &t[0].Position[0], &which[i])
	}, func(i int) { dst[i] = p.each2(&b[i], t, which[i]) })
}

func all3Blocks(p *plan, dst []Status, b []Bullet3, t *Target3, reach float32) int {
	if p.lead && p.lock < math.Pi {
		return 0
	}
	return batch.Run(len(b), func(i, n int) (int, uint8) {
		return stepAll3AVX2((*uint8)(&dst[i]), &b[i].Position[0], n, &p.keep[0], p.lead, &t.Position[0], &reach)
	}, func(i int) { dst[i] = p.step3(&b[i], t, reach) })
}

func each3Blocks(p *plan, dst []Status, b []Bullet3, t []Target3, which []int32) int {
	if len(t) == 0 || p.lead && p.lock < math.Pi {
		return 0
	}
	return batch.Run(len(b), func(i, n int) (int, uint8) {
		return stepEach3AVX2((*uint8)(&dst[i]), &b[i].Position[0], n, &p.keep[0], p.lead, &t[0].Position[0], &which[i])
	}, func(i int) { dst[i] = p.each3(&b[i], t, which[i]) })
}
