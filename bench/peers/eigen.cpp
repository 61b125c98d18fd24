#include <Eigen/Geometry>

#include "loops.h"

struct Eigens {
	template <int D> using Vec = Eigen::Matrix<float, D, 1>;

	template <int D> static Vec<D> load(const float *p) { return Eigen::Map<const Vec<D>>(p); }
	template <int D> static void store(float *p, const Vec<D> &v) { Vec<D>::Map(p) = v; }
	static Eigen::Matrix3f matrix(const float *p) { return Eigen::Matrix3f::Map(p); }
	static Vec<3> apply(const Eigen::Matrix3f &m, const Vec<3> &v) { return m.lazyProduct(v); }
	template <class V> static float dot(const V &a, const V &b) { return a.dot(b); }
	static Vec<3> cross(const Vec<3> &a, const Vec<3> &b) { return a.cross(b); }

	// place sets world to parent times a pose's matrix.
	static INLINE void place(float *world, const float *parent, const Pose &p) {
		const Eigen::Matrix3f turn = Eigen::Quaternionf(p.w, p.x, p.y, p.z).toRotationMatrix();
		const Eigen::Matrix4f m = Eigen::Matrix4f::Map(parent);
		const auto apply = [&](float x, float y, float z) -> Eigen::Vector4f { return m.col(0) * x + m.col(1) * y + m.col(2) * z; };
		auto dst = Eigen::Matrix4f::Map(world);
		for (int c = 0; c < 3; c++) dst.col(c) = apply(turn(0, c), turn(1, c), turn(2, c)) * p.scale[c];
		dst.col(3) = apply(p.position[0], p.position[1], p.position[2]) + m.col(3);
	}
	static INLINE void multiply(float *dst, const float *a, const float *b) {
		const Eigen::Matrix4f m = Eigen::Matrix4f::Map(a);
		Eigen::Matrix4f::Map(dst).noalias() = m * Eigen::Matrix4f::Map(b);
	}
	// Position and scale are mixed four floats wide. The rotation then overwrites the spare ones.
	static INLINE void blend(Pose &dst, const Pose &a, const Pose &b, float amount) {
		const Vec<4> from = load<4>(&a.w), to = load<4>(&b.w);
		const Vec<4> turn = from * (1 - amount) + to * std::copysign(amount, from.dot(to));
		store<4>(dst.position, load<4>(a.position) * (1 - amount) + load<4>(b.position) * amount);
		store<4>(&dst.z, load<4>(&a.z) * (1 - amount) + load<4>(&b.z) * amount);
		store<4>(&dst.w, turn * (1 / turn.norm()));
	}
};

const Peer eigen_peer = peer_of<Eigens>(cull_boxes<Eigens>);
