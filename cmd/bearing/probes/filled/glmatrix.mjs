// Makes gl-matrix write capture.jsonl. Save this as probe.mjs, then:
//
//   npm install gl-matrix
//   node probe.mjs
//   bearing verify capture.jsonl --expect opengl

import { createRequire } from "node:module";
import { mat4, quat, vec3 } from "gl-matrix";

const NAME = "gl-matrix";
const VERSION = createRequire(import.meta.url)("gl-matrix/package.json").version;
const UP = [0, 1, 0];
const ANGLES_IN_DEGREES = true;
const FOV_IN_DEGREES = false;

const axes = () => null;
const compose = (position, rotation, scale) => mat4.fromRotationTranslationScale(mat4.create(), rotation, position, scale);
const toLocal = (matrix, point) => vec3.transformMat4(vec3.create(), point, mat4.invert(mat4.create(), matrix));
const fromAngles = (angles) => quat.fromEuler(quat.create(), ...angles);
const toAngles = (rotation) => null;
const perspective = (fov, aspect, near, far) => mat4.perspective(mat4.create(), fov, aspect, near, far);
const look = (position, target, up) => mat4.targetTo(mat4.create(), position, target, up);

function screenX(position, target, up, point) {
  const seen = vec3.transformMat4(vec3.create(), point, mat4.lookAt(mat4.create(), position, target, up));
  return vec3.transformMat4(seen, seen, perspective(1.2, 1, 0.5, 100))[0];
}
