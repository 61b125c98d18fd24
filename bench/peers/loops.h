// The loops that the libraries share. Those over points, bullets and boxes are for the
// auto-vectoriser: no aliasing, no branches, and constants copied to locals. L gives one
// library's types and calls.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstring>

#include "peers.h"

#define INLINE inline __attribute__((always_inline))

template <class L>
static void to_local(float *__restrict dst, const float *__restrict src, int64_t n, const Frame *frame) {
	const auto inverse = L::matrix(frame->inverse);
	const auto position = L::template load<3>(frame->position);
	for (int64_t i = 0; i < n; i++) {
		L::template store<3>(dst + 3 * i, L::apply(inverse, L::template load<3>(src + 3 * i) - position));
	}
}

template <class L, class V>
static INLINE int side_of(const V &target, const Observer &o) {
	const V d = target - L::template load<3>(o.position);
	const float limit = o.zone * L::dot(d, d);
	const auto side = [&](const float *normal, int positive) {
		const float x = L::dot(L::template load<3>(normal), d);
		return x * x > limit ? (x > 0 ? positive : 2 * positive) : 0;
	};
	return side(o.front, 1) | side(o.right, 4) | side(o.above, 16);
}

template <class L>
static void sides(uint8_t *__restrict dst, const float *__restrict targets, int64_t n, const Observer *observer) {
	const Observer o = *observer;
	for (int64_t i = 0; i < n; i++) dst[i] = side_of<L>(L::template load<3>(targets + 3 * i), o);
}

// steer makes bearing's moves, an arc or a turn at once, with one root and one
// division. It checks no input, and tests the end of the step instead of sweeping.
template <class L, int D, class V>
static INLINE bool steer(V &p, V &h, float speed, const V &target, const Step &s) {
	V side;
	const V aim = target - p;
	const float ahead = L::dot(h, aim);
	if constexpr (D == 2) {
		const float cross = h[0] * aim[1] - h[1] * aim[0];
		side[0] = -h[1] * cross, side[1] = h[0] * cross;
	} else {
		side = L::cross(L::cross(h, aim), h);
	}
	const float aside = L::dot(side, side);
	// One of these is 1 and the other 0: a branch would stop the vectoriser.
	const float arrives = s.sin * s.sin * ahead * std::fabs(ahead) > s.cos * std::fabs(s.cos) * aside, turns = 1 - arrives;
	V w = aim * arrives + side * turns;
	w *= 1 / std::sqrt(L::dot(w, w));
	p += (h * (turns * s.along) + w * (arrives * s.dt + turns * s.across)) * speed;
	h = h * (turns * s.cos) + w * (arrives + turns * s.sin);
	h *= 1.5f - 0.5f * L::dot(h, h);
	const V left = target - p;
	return L::dot(left, left) <= s.radius * s.radius;
}

// Bullets go through a block of arrays, since gcc does not vectorise strides of 5 and 7.
template <class L, int D>
static void swarm(uint8_t *__restrict hit, float *__restrict bullets, int64_t n, const Step *step) {
	using V = typename L::template Vec<D>;
	constexpr int fields = 2 * D + 1, block = 64;
	const Step s = *step;
	const V target = L::template load<D>(s.target);
	for (int64_t start = 0; start < n; start += block) {
		const int count = n - start < block ? n - start : block;
		float *const first = bullets + fields * start;
		alignas(64) float lanes[fields][block];
		for (int i = 0; i < count; i++) {
			for (int f = 0; f < fields; f++) lanes[f][i] = first[fields * i + f];
		}
		const auto gather = [&](int f, int i) {
			if constexpr (D == 2) return V(lanes[f][i], lanes[f + 1][i]);
			else return V(lanes[f][i], lanes[f + 1][i], lanes[f + 2][i]);
		};
		const auto scatter = [&](int f, int i, const V &v) {
			lanes[f][i] = v[0], lanes[f + 1][i] = v[1];
			if constexpr (D == 3) lanes[f + 2][i] = v[2];
		};
		for (int i = 0; i < count; i++) {
			V p = gather(0, i), h = gather(D, i);
			hit[start + i] = steer<L, D>(p, h, lanes[2 * D][i], target, s);
			scatter(0, i, p), scatter(D, i, h);
		}
		for (int i = 0; i < count; i++) {
			for (int f = 0; f < 2 * D; f++) first[fields * i + f] = lanes[f][i];
		}
	}
}

// in_frustum tests a box by its centre and half size, both doubled. It allows nothing for rounding.
template <class L, class V>
static INLINE bool in_frustum(const V &low, const V &high, const Frustum &f) {
	const V centre = high + low, half = high - low;
	const auto height = [&](int i) {
		const float *p = f.planes[i];
		return L::dot(V(p[0], p[1], p[2]), centre) + L::dot(V(std::fabs(p[0]), std::fabs(p[1]), std::fabs(p[2])), half) + 2 * p[3];
	};
	return std::min(std::min(std::min(height(0), height(1)), std::min(height(2), height(3))), std::min(height(4), height(5))) >= 0;
}

// list appends start + i to visible for each seen[i] that is 1, and returns the new length.
// It reads the 64 flags as one word of bits, so its cost goes with the boxes that are seen.
static INLINE int64_t list(int32_t *visible, int64_t length, int64_t start, const uint8_t (&seen)[64]) {
	uint64_t bits = 0;
	for (int i = 0; i < 64; i += 8) {
		uint64_t flags;
		std::memcpy(&flags, seen + i, 8);
		bits |= flags * 0x0102040810204080 >> 56 << i;
	}
	for (; bits; bits &= bits - 1) visible[length++] = start + __builtin_ctzll(bits);
	return length;
}

// Corners go through a block of arrays, since gcc does not vectorise a stride of 6.
template <class L>
static int64_t cull_boxes(int32_t *__restrict visible, const float *__restrict boxes, int64_t n, const Frustum *frustum) {
	using V = typename L::template Vec<3>;
	const Frustum f = *frustum;
	int64_t length = 0;
	for (int64_t start = 0; start < n; start += 64) {
		const int count = std::min<int64_t>(n - start, 64);
		const float *const corners = boxes + 6 * start;
		alignas(64) float x[128], y[128], z[128];
		alignas(64) uint8_t seen[64] = {};
		for (int i = 0; i < 2 * count; i++) x[i] = corners[3 * i], y[i] = corners[3 * i + 1], z[i] = corners[3 * i + 2];
		for (int i = 0; i < count; i++) {
			seen[i] = in_frustum<L>(V(x[2 * i], y[2 * i], z[2 * i]), V(x[2 * i + 1], y[2 * i + 1], z[2 * i + 1]), f);
		}
		length = list(visible, length, start, seen);
	}
	return length;
}

template <class L>
static void tree(float *worlds, const Pose *__restrict poses, const int32_t *__restrict parents, int64_t n) {
	for (int64_t i = 0; i < n; i++) L::place(worlds + 16 * (i + 1), worlds + 16 * parents[i], poses[i]);
}

// crowd finishes one character before the next, so that its poses and matrices stay in the cache.
template <class L>
static void crowd(float *__restrict skins, const Pose *__restrict keys, int64_t n, const Rig *__restrict rig) {
	alignas(64) float models[1 + JOINTS][16] = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
	Pose walk[JOINTS], run[JOINTS], mixed[JOINTS];
	for (int64_t first = 0; first < n; first += JOINTS) {
		const Pose *const key = keys + first;
		for (int j = 0; j < JOINTS; j++) L::blend(walk[j], key[j], key[n + j], rig->amounts[0]);
		for (int j = 0; j < JOINTS; j++) L::blend(run[j], key[2 * n + j], key[3 * n + j], rig->amounts[1]);
		for (int j = 0; j < JOINTS; j++) L::blend(mixed[j], walk[j], run[j], rig->amounts[2]);
		for (int j = 0; j < JOINTS; j++) L::place(models[1 + j], models[1 + rig->parents[j]], mixed[j]);
		for (int j = 0; j < JOINTS; j++) L::multiply(skins + 16 * (first + j), models[1 + j], rig->inverse_binds[j]);
	}
}

template <class L>
constexpr Peer peer_of(decltype(Peer::cull_boxes) cull) {
	return {to_local<L>, sides<L>, swarm<L, 2>, swarm<L, 3>, tree<L>, cull, crowd<L>};
}
