// Package homing turns bullets toward targets, in 2D and 3D.
//
// It has two layers. [Chase2], [Steer2] and [Turn2] are the classic recipe of a
// shoot-'em-up, for a game that runs in ticks: a limited turn is a rotation
// matrix applied to the velocity. A [Guide] is for a game with a real clock: it
// flies arcs that do not depend on the frame rate, sweeps for hits, leads its
// target and escapes orbits, for one bullet or a swarm. A [Radar3] chooses the
// swarm's targets, and finds what each bullet hits on its way.
//
// Everything is in one space of your choice, usually the world's, and no
// convention is needed. Angles are radians, and in 2D positive from +X toward +Y.
// Vectors are those of mgl32. Only a radar allocates, to hold more targets or
// to lengthen a list of them, and every result has the same bits on every processor.
package homing
