// Package bearing answers where a point lies in a thing's own space, on which
// side of it a target is, and how a bullet turns toward one, on mathgl's types
// and in every coordinate convention. The library is in the packages below:
//
//   - space: what the axes mean, and conversion between engines
//   - transform: poses, world and local space, hierarchies
//   - shape: bounds, and where a ray meets them or a mesh
//   - classify: where a target lies for an observer
//   - homing: how a bullet turns toward a target
//   - compare: cross-checks and times the methods
//   - compare/engine: verifies an engine's convention from its own numbers
package bearing

//go:generate go run -C internal/gen ./twin ../..
//go:generate go run -C internal/gen . ../..
