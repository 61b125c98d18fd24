// The workloads on a structure of arrays, which has an array for each component and so
// needs no shuffles. It is not bearing's layout, and shows what that layout costs.
#include <immintrin.h>

#include "glm_calls.h"

// INDEPENDENT promises the vectoriser that the arrays of a loop do not overlap.
#ifdef __clang__
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

namespace {

template <int D> INLINE GLM::Vec<D> get(const float *p, int64_t stride) {
	if constexpr (D == 2) return {p[0], p[stride]};
	else return {p[0], p[stride], p[2 * stride]};
}

template <int D> INLINE void put(float *p, int64_t stride, const GLM::Vec<D> &v) {
	p[0] = v.x, p[stride] = v.y;
	if constexpr (D == 3) p[2 * stride] = v.z;
}

void soa_to_local(float *__restrict dst, const float *__restrict src, int64_t n, const Frame *frame) {
	const glm::mat3 inverse = GLM::matrix(frame->inverse);
	const glm::vec3 position = GLM::load<3>(frame->position);
	INDEPENDENT for (int64_t i = 0; i < n; i++) put<3>(dst + i, n + PADDING, inverse * (get<3>(src + i, n + PADDING) - position));
}

void soa_sides(uint8_t *__restrict dst, const float *__restrict targets, int64_t n, const Observer *observer) {
	const Observer o = *observer;
	for (int64_t i = 0; i < n; i++) dst[i] = side_of<GLM>(get<3>(targets + i, n + PADDING), o);
}

template <int D> void soa_swarm(uint8_t *__restrict hit, float *__restrict bullets, int64_t n, const Step *step) {
	const Step s = *step;
	const auto target = GLM::load<D>(s.target);
	const int64_t stride = n + PADDING;
	float *const headings = bullets + D * stride, *const speeds = headings + D * stride;
	INDEPENDENT for (int64_t i = 0; i < n; i++) {
		auto p = get<D>(bullets + i, stride), h = get<D>(headings + i, stride);
		hit[i] = steer<GLM, D>(p, h, speeds[i], target, s);
		put<D>(bullets + i, stride, p), put<D>(headings + i, stride, h);
	}
}

// With an array a component, each plane can pick the arrays of its highest corner beforehand.
int64_t soa_cull_boxes(int32_t *__restrict visible, const float *__restrict boxes, int64_t n, const Frustum *frustum) {
	const Frustum f = *frustum;
	const float *corner[6][3];
	for (int p = 0; p < 6; p++) {
		for (int axis = 0; axis < 3; axis++) corner[p][axis] = boxes + (axis + 3 * (f.planes[p][axis] > 0)) * (n + PADDING);
	}
	int64_t length = 0;
	for (int64_t start = 0; start < n; start += 64) {
		alignas(64) uint8_t seen[64];
		for (int i = 0; i < 64; i++) { // the last block reads padding
			const auto height = [&](int p) {
				const float *plane = f.planes[p];
				return plane[0] * corner[p][0][start + i] + plane[1] * corner[p][1][start + i] + plane[2] * corner[p][2][start + i] + plane[3];
			};
			seen[i] = std::min(std::min(std::min(height(0), height(1)), std::min(height(2), height(3))), std::min(height(4), height(5))) >= 0;
		}
		if (n - start < 64) std::fill(seen + (n - start), seen + 64, 0);
		length = list(visible, length, start, seen);
	}
	return length;
}

// Skeletons go through in groups, one in each lane of a vector. Matrices have no bottom row.
#ifdef __AVX512F__
constexpr int lanes = 16;
#else
constexpr int lanes = 8;
#endif
typedef float Wide __attribute__((vector_size(4 * lanes), aligned(4)));
struct Poses { Wide position[3], q[4], scale[3]; };
struct Affines { Wide m[4][3]; };

const Wide zero = {}, one = zero + 1;
const Affines identity = {{{one, zero, zero}, {zero, one, zero}, {zero, zero, one}, {zero, zero, zero}}};

template <class B> INLINE void multiply(Affines &__restrict dst, const Affines &a, const B &b) {
	for (int c = 0; c < 4; c++) {
		for (int r = 0; r < 3; r++) dst.m[c][r] = a.m[0][r] * b[c][0] + a.m[1][r] * b[c][1] + a.m[2][r] * b[c][2] + (c == 3 ? a.m[3][r] : zero);
	}
}

INLINE void place(Affines &world, const Affines &parent, const Poses &p) {
	const Wide w = p.q[0], x = p.q[1], y = p.q[2], z = p.q[3], x2 = x + x, y2 = y + y, z2 = z + z;
	const Wide sx = p.scale[0], sy = p.scale[1], sz = p.scale[2];
	alignas(64) const Wide local[4][3] = {
		{(1 - y * y2 - z * z2) * sx, (x * y2 + w * z2) * sx, (x * z2 - w * y2) * sx},
		{(x * y2 - w * z2) * sy, (1 - x * x2 - z * z2) * sy, (y * z2 + w * x2) * sy},
		{(x * z2 + w * y2) * sz, (y * z2 - w * x2) * sz, (1 - x * x2 - y * y2) * sz},
		{p.position[0], p.position[1], p.position[2]},
	};
	multiply(world, parent, local);
}

INLINE Poses blend(const Poses &a, const Poses &b, float amount) {
	Poses mixed;
	Wide dot = zero, square = zero, k;
	for (int i = 0; i < 4; i++) dot += a.q[i] * b.q[i];
	const Wide weight = dot < 0 ? zero - amount : zero + amount;
	for (int i = 0; i < 4; i++) mixed.q[i] = a.q[i] * (1 - amount) + b.q[i] * weight, square += mixed.q[i] * mixed.q[i];
#ifdef __AVX512F__
	k = 1 / Wide(_mm512_sqrt_ps(square));
#else
	k = 1 / Wide(_mm256_sqrt_ps(square));
#endif
	for (int i = 0; i < 4; i++) mixed.q[i] *= k;
	for (int i = 0; i < 3; i++) {
		mixed.position[i] = a.position[i] * (1 - amount) + b.position[i] * amount;
		mixed.scale[i] = a.scale[i] * (1 - amount) + b.scale[i] * amount;
	}
	return mixed;
}

// Every skeleton has the parents of the first. There is no matrix for the world.
void soa_tree(float *worlds, const Pose *poses, const int32_t *parents, int64_t n) {
	auto *world = reinterpret_cast<Affines *>(worlds);
	auto *pose = reinterpret_cast<const Poses *>(poses);
	for (int64_t done = 0; done < n; done += lanes * BONES, world += BONES, pose += BONES) {
		for (int j = 0; j < BONES && j < n; j++) place(world[j], j ? world[parents[j] - 1] : identity, pose[j]);
	}
}

// Each of the four keys fills whole groups.
void soa_crowd(float *skins, const Pose *keys, int64_t n, const Rig *rig) {
	const int64_t count = (n / JOINTS + lanes - 1) / lanes * JOINTS;
	auto *const skin = reinterpret_cast<Affines *>(skins);
	alignas(64) Affines models[JOINTS];
	for (int64_t first = 0; first < count; first += JOINTS) {
		for (int j = 0; j < JOINTS; j++) {
			const Poses *const key = reinterpret_cast<const Poses *>(keys) + first + j;
			const Poses walk = blend(key[0], key[count], rig->amounts[0]), run = blend(key[2 * count], key[3 * count], rig->amounts[1]);
			place(models[j], j ? models[rig->parents[j]] : identity, blend(walk, run, rig->amounts[2]));
			multiply(skin[first + j], models[j], reinterpret_cast<const float(*)[4]>(rig->inverse_binds[j]));
		}
	}
}

} // namespace

const Peer soa_peer = {soa_to_local, soa_sides, soa_swarm<2>, soa_swarm<3>, soa_tree, soa_cull_boxes, soa_crowd};
const int soa_lanes = lanes;
