//go:build !purego

package batch

import "golang.org/x/sys/cpu"

// Vector reports whether there are kernels for this processor. They need AVX2, and
// the filters, whose results are exact whatever they round, also use FMA.
func Vector() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }
