// Package space says what a frame's axes mean, and carries values from one
// meaning to another.
//
// A [Convention] names where +X, +Y and +Z point. There are 48, and engines
// have presets such as [OpenGL], [Unity] and [Unreal]. [Between] gives the
// [Conversion] from one to another, for points, directions, rotations and whole
// poses. An [Euler] is one engine's way of making a rotation from three angles.
// An [Engine] gathers all that is known of one engine.
//
// Each of these says how it is saved. JSON has no infinity: where a setting
// of this library takes +Inf for "no limit", math.MaxFloat32 serves as well.
//
// Vectors, quaternions and matrices are those of mgl32. Every result has the
// same bits on every processor.
package space
