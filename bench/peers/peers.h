// The workloads, as each C++ peer does them. All but soa read and write the very
// memory layouts that bearing does.
#pragma once
#include <stdint.h>

// A frame's inverse linear part, by columns, and its position.
typedef struct { float inverse[9], position[3]; } Frame;

// An observer's position, its unit normals, and the squared sine of its dead zone.
typedef struct { float position[3], front[3], right[3], above[3], zone; } Observer;

// One step toward one target: a full turn's sine and cosine, and its arc's chord at speed 1.
typedef struct { float target[3], radius, dt, sin, cos, along, across; } Step;

typedef struct { float position[3], w, x, y, z, scale[3]; } Pose;

// A frustum's six planes, facing inward: a normal, and then the height of the origin.
typedef struct { float planes[6][4]; } Frustum;

// Characters of one skeleton, whose joint 0 is the root. Each joint of each character has
// four key poses, two of a walk and two of a run. amounts mix the walk, the run, and the two.
enum { JOINTS = 64 };
typedef struct { float inverse_binds[JOINTS][16]; int32_t parents[JOINTS]; float amounts[3]; } Rig;

typedef struct { float position[3], velocity[3], radius; } Target;
typedef struct { float position[3], heading[3], speed; } Bullet;

// A Peer has a function for each workload. In a tree, the first world matrix is the identity,
// and the parent of every root. keys holds all the first keys, then all the second, and so on.
typedef struct {
	void (*to_local)(float *dst, const float *src, int64_t n, const Frame *frame);
	void (*sides)(uint8_t *dst, const float *targets, int64_t n, const Observer *observer);
	void (*swarm2)(uint8_t *hit, float *bullets, int64_t n, const Step *step);
	void (*swarm3)(uint8_t *hit, float *bullets, int64_t n, const Step *step);
	void (*tree)(float *worlds, const Pose *poses, const int32_t *parents, int64_t n);
	int64_t (*cull_boxes)(int32_t *visible, const float *boxes, int64_t n, const Frustum *frustum);
	void (*crowd)(float *skins, const Pose *keys, int64_t n, const Rig *rig);
} Peer;

// soa's arrays start n + PADDING floats apart, so that they do not compete for one set of the cache.
// Its trees are skeletons of BONES bones.
enum { PADDING = 80, BONES = 50 };

#ifdef __cplusplus
extern "C" {
#endif

extern const Peer glm_peer, eigen_peer, cglm_peer, soa_peer;
extern const int soa_lanes;

void nanoflann_acquire(int32_t *which, const Bullet *bullets, int64_t n, const Target *targets, int64_t count, float cos, float range);

#ifdef __cplusplus
}
#endif
