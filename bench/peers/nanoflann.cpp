#include <nanoflann.hpp>

#include "peers.h"

namespace {

struct Cloud {
	const Target *targets;
	size_t count;

	size_t kdtree_get_point_count() const { return count; }
	float kdtree_get_pt(size_t i, size_t axis) const { return targets[i].position[axis]; }
	template <class Box> bool kdtree_get_bbox(Box &) const { return false; }
};

// InCone is a result set that keeps the nearest target in a bullet's cone. The tree
// searches no farther than that target or, until there is one, than the cone's range.
struct InCone {
	const Target *targets;
	Bullet bullet;
	float squared_cos, least;
	int32_t nearest = -1;

	bool full() const { return true; }
	float worstDist() const { return least; }
	bool addPoint(float squared, uint32_t i) {
		float ahead = 0;
		for (int axis = 0; axis < 3; axis++) ahead += (targets[i].position[axis] - bullet.position[axis]) * bullet.heading[axis];
		if ((ahead * std::fabs(ahead) >= squared_cos * squared) & (squared < least)) least = squared, nearest = i;
		return true;
	}
};

} // namespace

void nanoflann_acquire(int32_t *which, const Bullet *bullets, int64_t n, const Target *targets, int64_t count, float cos, float range) {
	constexpr int leaf = 32;
	const Cloud cloud{targets, size_t(count)};
	const nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 3> tree(3, cloud, {leaf});
	for (int64_t i = 0; i < n; i++) {
		InCone cone{targets, bullets[i], cos * cos, range * range};
		tree.findNeighbors(cone, bullets[i].position, {});
		which[i] = cone.nearest;
	}
}
