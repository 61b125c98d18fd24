#include <cglm/cglm.h>

#include "loops.h"

// cglm has no operators, so this gives its calls the ones that loops.h uses.
template <int D> struct Vector {
	float v[D];

	Vector() = default;
	template <class... F> Vector(float x, F... rest) : v{x, rest...} {}
	float *raw() const { return const_cast<float *>(v); }
	float &operator[](int i) { return v[i]; }
	float operator[](int i) const { return v[i]; }

	Vector operator+(const Vector &b) const { return by<D == 2 ? glm_vec2_add : glm_vec3_add>(b.raw()); }
	Vector operator-(const Vector &b) const { return by<D == 2 ? glm_vec2_sub : glm_vec3_sub>(b.raw()); }
	Vector operator*(float k) const { return by<D == 2 ? glm_vec2_scale : glm_vec3_scale>(k); }
	void operator+=(const Vector &b) { *this = *this + b; }
	void operator*=(float k) { *this = *this * k; }

	template <auto call, class B> Vector by(B b) const {
		Vector result;
		call(raw(), b, result.v);
		return result;
	}
};

struct CGLM {
	template <int D> using Vec = Vector<D>;
	struct Matrix { mutable mat3 m; };

	template <int D> static Vec<D> load(const float *p) {
		Vec<D> v;
		for (int i = 0; i < D; i++) v[i] = p[i];
		return v;
	}
	template <int D> static void store(float *p, const Vec<D> &v) {
		for (int i = 0; i < D; i++) p[i] = v[i];
	}
	static Matrix matrix(const float *p) { return *reinterpret_cast<const Matrix *>(p); }
	static Vec<3> apply(const Matrix &m, Vec<3> v) {
		Vec<3> product;
		glm_mat3_mulv(m.m, v.v, product.v);
		return product;
	}
	static float dot(Vec<2> a, Vec<2> b) { return glm_vec2_dot(a.v, b.v); }
	static float dot(Vec<3> a, Vec<3> b) { return glm_vec3_dot(a.v, b.v); }
	static Vec<3> cross(Vec<3> a, Vec<3> b) { return a.by<glm_vec3_cross>(b.v); }

	// cglm wants matrices aligned to 32 bytes, as Go aligns a slice of them.
	static vec4 *columns(const float *m) { return reinterpret_cast<vec4 *>(const_cast<float *>(m)); }

	// place sets world to parent times a pose's matrix. It works by columns, since
	// glm_mul would have to wait for a matrix that was just written a float at a time.
	static INLINE void place(float *world, const float *parent, const Pose &p) {
		versor q = {p.x, p.y, p.z, p.w};
		mat3 turn;
		mat4 m;
		glm_quat_mat3(q, turn);
		for (int c = 0; c < 4; c++) glm_vec4_copy(columns(parent)[c], m[c]);
		for (int c = 0; c < 3; c++) {
			vec4 column;
			glm_vec4_scale(m[0], turn[c][0], column);
			glm_vec4_muladds(m[1], turn[c][1], column);
			glm_vec4_muladds(m[2], turn[c][2], column);
			glm_vec4_scale(column, p.scale[c], columns(world)[c]);
			glm_vec4_muladds(m[c], p.position[c], m[3]);
		}
		glm_vec4_copy(m[3], columns(world)[3]);
	}
	static INLINE void multiply(float *dst, const float *a, const float *b) { glm_mul(columns(a), columns(b), columns(dst)); }

	// glm_quat_nlerp does the same with branches.
	static INLINE void blend(Pose &dst, const Pose &a, const Pose &b, float amount) {
		vec4 from, to, turn;
		std::memcpy(from, &a.w, sizeof from), std::memcpy(to, &b.w, sizeof to);
		glm_vec4_scale(from, 1 - amount, turn);
		glm_vec4_muladds(to, std::copysign(amount, glm_vec4_dot(from, to)), turn);
		glm_vec4_scale(turn, 1 / glm_vec4_norm(turn), turn);
		std::memcpy(&dst.w, turn, sizeof turn);
		glm_vec3_lerp(load<3>(a.position).v, load<3>(b.position).v, amount, dst.position);
		glm_vec3_lerp(load<3>(a.scale).v, load<3>(b.scale).v, amount, dst.scale);
	}
};

// cglm is the one library here that has a call for culling.
static int64_t cull(int32_t *__restrict visible, const float *__restrict boxes, int64_t n, const Frustum *frustum) {
	vec4 planes[6];
	std::memcpy(planes, frustum->planes, sizeof planes);
	int64_t length = 0;
	for (int64_t i = 0; i < n; i++) {
		visible[length] = i;
		length += glm_aabb_frustum(reinterpret_cast<vec3 *>(const_cast<float *>(boxes + 6 * i)), planes);
	}
	return length;
}

const Peer cglm_peer = peer_of<CGLM>(cull);
