package main

import "github.com/go-gl/mathgl/mgl32"

// arrays holds items of float32 values in soa's layout. The items come in runs, such as the
// bones of a skeleton, and the same value of several runs lies side by side, one in each lane.
type arrays[T any] struct {
	data          []float32
	n, run, lanes int
}

// flatArrays has one long array for each component.
func flatArrays[T any](items []T) arrays[T] { return newArrays(items, 1, len(items)+padding) }

// skeletonArrays has a skeleton in each lane of a vector.
func skeletonArrays[T any](items []T, joints int) arrays[T] {
	return newArrays(items, joints, soaLanes)
}

func newArrays[T any](items []T, run, lanes int) arrays[T] {
	_, each := floats(items)
	a := arrays[T]{make([]float32, each*roundUp(len(items), run*lanes)), len(items), run, lanes}
	a.set(items)
	return a
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// visit calls f with each value of items, and with its place in the arrays.
func (a arrays[T]) visit(items []T, f func(inItem, inArray *float32)) {
	all, each := floats(items)
	for i := range items {
		run := i / a.run
		first := (run/a.lanes*a.run+i%a.run)*each*a.lanes + run%a.lanes
		for j := range each {
			f(&all[each*i+j], &a.data[first+j*a.lanes])
		}
	}
}

func (a arrays[T]) set(items []T) {
	a.visit(items, func(inItem, inArray *float32) { *inArray = *inItem })
}

// after calls work, and returns the items that it leaves.
func (a arrays[T]) after(work func()) []T {
	work()
	items := make([]T, a.n)
	a.visit(items, func(inItem, inArray *float32) { *inItem = *inArray })
	return items
}

// topRows returns matrices as soa holds them, without their bottom rows.
func topRows(matrices []mgl32.Mat4) []mgl32.Mat3x4 {
	rows := make([]mgl32.Mat3x4, len(matrices))
	for i, m := range matrices {
		rows[i] = mgl32.Mat3x4FromRows(m.Row(0), m.Row(1), m.Row(2))
	}
	return rows
}
