package bench

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
)

// traceMark shows in an emulator's trace, before and after what is counted.
//
//go:noinline
func traceMark() {}

// BenchmarkCount is for scripts/count-arm64, and times nothing. It ignores b.N.
func BenchmarkCount(*testing.B) {
	const n = 1024
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for _, w := range workloads {
		if slices.Contains([]string{"to-local", "to-world", "sides", "swarm2", "swarm3", "matrices"}, w.name) {
			ours := w.prepare(n)[0]
			ours.run() // so that the stack has grown
			traceMark()
			ours.run()
			traceMark()
			fmt.Println("counted", w.name, n)
		}
	}
}
