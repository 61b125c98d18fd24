// Package shape says what room a thing takes, and where a ray meets it.
//
// Bounds always cover: they are rounded outward. Whether a ray passes through a
// triangle is decided exactly, so no ray slips between two triangles of a mesh.
// Nothing here allocates, and every result has the same bits on every processor.
package shape
