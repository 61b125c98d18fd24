// Makes a JavaScript library write capture.jsonl. Save this as probe.mjs, fill in the blanks, then:
//
//   node probe.mjs
//   bearing verify capture.jsonl
//
// Vectors, quaternions and matrices are lists of 3, 4 and 16 numbers, in the library's
// own order: convert nothing. Leave null whatever the library cannot do.
// "bearing probe gl-matrix" prints this script with its blanks filled in.

import { writeFileSync } from "node:fs";

// ---- The blanks start here. ----

const NAME = "my library";
const VERSION = "";
const UP = [0, 1, 0]; // the world's up, as given to look-at
const ANGLES_IN_DEGREES = false;
const FOV_IN_DEGREES = false;

// The axes that the library has names for, such as { right: [1, 0, 0], up: [0, 1, 0] }.
const axes = () => null;

// The matrix of a thing with this position, quaternion and scale.
const compose = (position, rotation, scale) => null;

// The local coordinates of a world point, for a thing with this matrix.
const toLocal = (matrix, point) => null;

// The quaternion of three Euler angles, and the angles of a quaternion.
const fromAngles = (angles) => null;
const toAngles = (rotation) => null;

// The projection matrix, for a vertical field of view.
const perspective = (fov, aspect, near, far) => null;

// The world matrix of a camera that faces the target. Invert a view matrix.
const look = (position, target, up) => null;

// Where that camera draws the point: below 0 in the left half of its picture, above 0 in the right.
const screenX = (position, target, up, point) => null;

// ---- The blanks end here. ----

let seed = 20250109;

function between(low, high) {
  seed = (seed * 48271) % 2147483647;
  return low + ((high - low) * seed) / 2147483647;
}

const signed = (low, high) => between(low, high) * (between(0, 1) < 0.5 ? -1 : 1);
const draw = (count, pick, low, high) => Array.from({ length: count }, () => pick(low, high));
const inUnit = (radians, degrees) => (degrees ? (radians * 180) / Math.PI : radians);
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

// ask gives a blank copies, since some libraries write over their arguments, and copies its answer.
function ask(blank, ...given) {
  const answer = blank(...structuredClone(given)) ?? null;
  return answer?.[Symbol.iterator] ? [...answer] : answer;
}

function plain(_key, value) {
  if (ArrayBuffer.isView(value)) return [...value];
  return typeof value === "number" ? Number(value.toPrecision(9)) : value;
}

const rows = [];

function row(kind, fields) {
  if (fields && !Object.values(fields).includes(null)) rows.push(JSON.stringify({ kind, ...fields }, plain));
}

row("engine", { name: NAME, version: VERSION, format: 1 });
row("axes", axes());

for (let i = 0; i < 12; i++) {
  const position = draw(3, signed, 1, 9);
  const four = draw(4, signed, 0.2, 1);
  const rotation = four.map((x) => x / Math.hypot(...four));
  const scale = draw(3, between, 0.5, 2.5);
  const matrix = ask(compose, position, rotation, scale);
  row("compose", { position, rotation, scale, matrix });

  const point = draw(3, signed, 1, 9);
  row("local", { matrix, point, local: matrix && ask(toLocal, matrix, point) });

  const angles = draw(3, signed, 0.2, 3).map((a) => inUnit(a, ANGLES_IN_DEGREES));
  row("euler", { angles, rotation: ask(fromAngles, angles) });
  row("angles", { angles: ask(toAngles, rotation), rotation });

  const fov = inUnit(between(0.9, 1.5), FOV_IN_DEGREES);
  const [aspect, near, far] = [between(1.2, 2), between(0.5, 2), between(50, 200)];
  row("perspective", { fov, aspect, near, far, matrix: ask(perspective, fov, aspect, near, far) });

  const ahead = draw(3, signed, 3, 8);
  const target = position.map((x, k) => x + ahead[k]);
  row("look", { position, target, up: UP, matrix: ask(look, position, target, UP) });

  const offset = signed(0.2, 0.4);
  const beside = cross(ahead, UP).map((x, k) => target[k] + x * offset);
  const x = ask(screenX, position, target, UP, beside);
  if (x !== null && !Number.isFinite(x)) throw new Error(`screenX returned ${x}, which is not a finite number`);
  row("screen", { position, target, up: UP, point: beside, side: x === null ? null : x < 0 ? "left" : "right" });
}

if (rows.length === 1) {
  console.error("No blank is filled in, so there is nothing to capture.");
  process.exit(1);
}
writeFileSync("capture.jsonl", rows.join("\n") + "\n");
