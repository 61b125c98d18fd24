// GLM's types and calls, for loops.h.
#pragma once
#define GLM_FORCE_INLINE
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "loops.h"

struct GLM {
	template <int D> using Vec = glm::vec<D, float>;

	template <int D> static Vec<D> load(const float *p) {
		Vec<D> v;
		for (int i = 0; i < D; i++) v[i] = p[i];
		return v;
	}
	template <int D> static void store(float *p, const Vec<D> &v) {
		for (int i = 0; i < D; i++) p[i] = v[i];
	}
	static glm::mat3 matrix(const float *p) { return glm::make_mat3(p); }
	static Vec<3> apply(const glm::mat3 &m, const Vec<3> &v) { return m * v; }
	template <class V> static float dot(const V &a, const V &b) { return glm::dot(a, b); }
	static Vec<3> cross(const Vec<3> &a, const Vec<3> &b) { return glm::cross(a, b); }

	// place sets world to parent times a pose's matrix.
	static INLINE void place(float *world, const float *parent, const Pose &p) {
		const glm::mat3 turn = glm::mat3_cast(glm::quat(p.w, p.x, p.y, p.z));
		const glm::mat4 m = *reinterpret_cast<const glm::mat4 *>(parent);
		const auto apply = [&](const glm::vec3 &v) { return m[0] * v.x + m[1] * v.y + m[2] * v.z; };
		*reinterpret_cast<glm::mat4 *>(world) = glm::mat4(apply(turn[0] * p.scale[0]), apply(turn[1] * p.scale[1]),
			apply(turn[2] * p.scale[2]), apply(load<3>(p.position)) + m[3]);
	}
	static INLINE void multiply(float *dst, const float *a, const float *b) {
		*reinterpret_cast<glm::mat4 *>(dst) = *reinterpret_cast<const glm::mat4 *>(a) * *reinterpret_cast<const glm::mat4 *>(b);
	}
	static INLINE void blend(Pose &dst, const Pose &a, const Pose &b, float amount) {
		const glm::vec4 from = load<4>(&a.w), to = load<4>(&b.w);
		store<3>(dst.position, glm::mix(load<3>(a.position), load<3>(b.position), amount));
		store<4>(&dst.w, glm::normalize(from * (1 - amount) + to * std::copysign(amount, glm::dot(from, to))));
		store<3>(dst.scale, glm::mix(load<3>(a.scale), load<3>(b.scale), amount));
	}
};
