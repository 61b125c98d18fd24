package main

// #cgo CXXFLAGS: -std=c++17 -O3 -ffast-math -DNDEBUG -I/usr/include/eigen3
// #cgo !native CXXFLAGS: -march=x86-64-v3
// #cgo native CXXFLAGS: -march=native
// #include "peers.h"
//
// // Go cannot call a C function through a pointer.
// static void to_local(const Peer *p, void *dst, void *src, int64_t n, void *c) { p->to_local(dst, src, n, c); }
// static void sides(const Peer *p, void *dst, void *src, int64_t n, void *c) { p->sides(dst, src, n, c); }
// static void swarm2(const Peer *p, void *dst, void *src, int64_t n, void *c) { p->swarm2(dst, src, n, c); }
// static void swarm3(const Peer *p, void *dst, void *src, int64_t n, void *c) { p->swarm3(dst, src, n, c); }
// static void tree(const Peer *p, void *dst, void *src, int64_t n, void *c) { p->tree(dst, src, c, n); }
// static int64_t cull_boxes(const Peer *p, void *dst, void *src, int64_t n, void *c) { return p->cull_boxes(dst, src, n, c); }
// static void crowd(const Peer *p, void *dst, void *src, int64_t n, void *c) { p->crowd(dst, src, n, c); }
import "C"

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/homing"
)

const joints, bones, padding = C.JOINTS, C.BONES, C.PADDING

// The arguments of peers.h, field for field.
type (
	frame struct {
		inverse  [9]float32
		position [3]float32
	}
	observer struct {
		position, front, right, above [3]float32
		zone                          float32
	}
	step struct {
		target                              [3]float32
		radius, dt, sin, cos, along, across float32
	}
	frustum [6]mgl32.Vec4
	rig     struct {
		inverseBinds [joints]mgl32.Mat4
		parents      [joints]int32
		amounts      [3]float32
	}
)

// A peer is one set of C++ functions. Its calls take slices' memory, and a count.
type peer struct {
	name string
	c    *C.Peer
}

var (
	libraries = []peer{{"glm", &C.glm_peer}, {"eigen", &C.eigen_peer}, {"cglm", &C.cglm_peer}}
	soa       = peer{"soa", &C.soa_peer}
	soaLanes  = int(C.soa_lanes)
)

type ptr = unsafe.Pointer

func memory[T any](s []T) ptr { return ptr(&s[0]) }

func (p peer) toLocal(dst, src ptr, n int, f *frame)  { C.to_local(p.c, dst, src, C.int64_t(n), ptr(f)) }
func (p peer) sides(dst, src ptr, n int, o *observer) { C.sides(p.c, dst, src, C.int64_t(n), ptr(o)) }
func (p peer) swarm2(hit, bullets ptr, n int, s *step) {
	C.swarm2(p.c, hit, bullets, C.int64_t(n), ptr(s))
}
func (p peer) swarm3(hit, bullets ptr, n int, s *step) {
	C.swarm3(p.c, hit, bullets, C.int64_t(n), ptr(s))
}
func (p peer) crowd(skins, keys ptr, n int, r *rig) { C.crowd(p.c, skins, keys, C.int64_t(n), ptr(r)) }

func (p peer) tree(worlds, poses ptr, parents []int32) {
	C.tree(p.c, worlds, poses, C.int64_t(len(parents)), memory(parents))
}

// cullBoxes lists the visible boxes in dst, which must have room for all n.
func (p peer) cullBoxes(dst []int32, boxes ptr, n int, f *frustum) []int32 {
	return dst[:C.cull_boxes(p.c, memory(dst[:n]), boxes, C.int64_t(n), ptr(f))]
}

func nanoflannAcquire(which []int32, bullets []homing.Bullet3, targets []homing.Target3, cos, reach float32) {
	C.nanoflann_acquire((*C.int32_t)(memory(which)), (*C.Bullet)(memory(bullets)), C.int64_t(len(bullets)),
		(*C.Target)(memory(targets)), C.int64_t(len(targets)), C.float(cos), C.float(reach))
}
