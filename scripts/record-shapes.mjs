// Prints what three.js answers for seeded rays and shapes, a case a line, where -1 is a miss.
// With the npm package three installed: node record-shapes.mjs > testdata/three/shapes.jsonl
import { Box3, Plane, Ray, REVISION, Sphere, Triangle, Vector3 } from "three";

let state = 1;
/** @type {(size: number) => Vector3} */
const point = (size) => new Vector3(...[0, 1, 2].map(() => (((state = (state * 48271) % 2147483647) % 129) - 64) * size / 64));

for (let i = 0; i < 60; i++) {
  const [a, b, c, origin] = [point(2), point(2), point(2), point(4).add(new Vector3(0, 0, 9))];
  const direction = point(0.5).sub(origin);
  const ray = new Ray(origin, direction.clone().normalize());
  /** @type {(p: Vector3 | null) => number} */
  const distance = (p) => (p ? p.distanceTo(origin) / direction.length() : -1);
  const hit = ray.intersectTriangle(a, b, c, false, new Vector3());
  console.log(JSON.stringify({
    Three: REVISION, Origin: [...origin], Direction: [...direction], Points: [[...a], [...b], [...c]],
    Box: distance(ray.intersectBox(new Box3().setFromPoints([a, b, c]), new Vector3())),
    Sphere: distance(ray.intersectSphere(new Sphere(a, 2), new Vector3())),
    Plane: distance(ray.intersectPlane(new Plane(b, -1), new Vector3())),
    Triangle: distance(hit),
    UV: hit ? [...Triangle.getBarycoord(hit, a, b, c, new Vector3())].slice(1) : [0, 0],
    Front: ray.intersectTriangle(a, b, c, true, new Vector3()) !== null,
  }));
}
