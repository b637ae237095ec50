// Vectors and column-major 4×4 matrices, as plain arrays so that they keep double precision.

/** @typedef {number[]} Vec */
/** @typedef {number[]} Matrix */
/** @typedef {{min: Vec, max: Vec}} Bounds */
/** @typedef {{from: Vec, along: Vec}} Ray */

export const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(a: Vec, b: Vec, times?: number) => Vec} */
export const add = (a, b, times = 1) => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];

/** @type {(a: Vec, b: Vec) => Vec} */
export const subtract = (a, b) => add(a, b, -1);

/** @type {(a: Vec, times: number) => Vec} */
export const scale = (a, times) => [a[0] * times, a[1] * times, a[2] * times];

/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec, b: Vec) => Vec} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(a: Vec) => number} */
export const length = (a) => Math.sqrt(dot(a, a));

/** @type {(a: Vec, b: Vec) => number} */
export const distance = (a, b) => length(subtract(a, b));

/** @type {(a: Vec) => Vec} */
export const normalize = (a) => scale(a, 1 / (length(a) || 1));

/** @type {(m: Matrix, v: Vec) => Vec} */
export const turn = (m, [x, y, z]) => [
  m[0] * x + m[4] * y + m[8] * z,
  m[1] * x + m[5] * y + m[9] * z,
  m[2] * x + m[6] * y + m[10] * z,
];

/** @type {(m: Matrix) => Vec} */
export const translationOf = (m) => [m[12], m[13], m[14]];

/** @type {(m: Matrix, point: Vec) => Vec} */
export const place = (m, point) => add(turn(m, point), translationOf(m));

/** @type {(m: Matrix, ray: Ray) => Ray} */
export const placeRay = (m, ray) => ({ from: place(m, ray.from), along: turn(m, ray.along) });

/** @type {(x: Vec, y: Vec, z: Vec, origin: Vec) => Matrix} */
export const fromColumns = (x, y, z, origin) => x.concat(0, y, 0, z, 0, origin, 1);

/** @type {(m: Matrix) => Vec[]} */
const columns = (m) => [m.slice(0, 3), m.slice(4, 7), m.slice(8, 11)];

/** @param {Matrix} a @param {Matrix} b */
export function multiply(a, b) {
  return IDENTITY.map((_, index) => {
    const row = index % 4;
    const top = index - row;
    return (
      a[row] * b[top] + a[row + 4] * b[top + 1] + a[row + 8] * b[top + 2] + a[row + 12] * b[top + 3]
    );
  });
}

/** @param {Matrix} m */
export const determinant = (m) =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) +
  m[1] * (m[6] * m[8] - m[4] * m[10]) +
  m[2] * (m[4] * m[9] - m[5] * m[8]);

/** @param {Matrix} m An affine transform. */
export function invert(m) {
  const [x, y, z] = columns(m);
  const rows = [cross(y, z), cross(z, x), cross(x, y)].map((row) => scale(row, 1 / determinant(m)));
  const [a, b, c] = AXES.map((_, column) => rows.map((row) => row[column]));
  const origin = rows.map((row) => -dot(row, translationOf(m)));
  return fromColumns(a, b, c, origin);
}

/** @param {{translation: Vec, rotation: Vec, scale: Vec}} parts */
export function compose({ translation, rotation: [x, y, z, w], scale: size }) {
  return fromColumns(
    scale([1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)], size[0]),
    scale([2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)], size[1]),
    scale([2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)], size[2]),
    translation,
  );
}

/**
 * The box around the finite ones of some points, or null if there are none.
 * @param {ArrayLike<number>} numbers Three for each point.
 * @returns {Bounds | null}
 */
export function boundsOf(numbers) {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < numbers.length; at += 3) {
    if (!Number.isFinite(numbers[at] + numbers[at + 1] + numbers[at + 2])) continue;
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], numbers[at + axis]);
      max[axis] = Math.max(max[axis], numbers[at + axis]);
    }
  }
  return min[0] <= max[0] ? { min, max } : null;
}

/** @type {(box: Bounds) => Vec} */
export const centreOf = ({ min, max }) => scale(add(min, max), 0.5);

/**
 * Bit `axis` of a corner's index says which end of that axis it is at.
 * @param {Bounds} box
 */
export function cornersOf({ min, max }) {
  return Array.from({ length: 8 }, (_, corner) =>
    min.map((low, axis) => (corner & (1 << axis) ? max[axis] : low)),
  );
}

/**
 * How far along a ray it comes nearest to another, or NaN if the two are all but parallel.
 * @param {Ray} ray @param {Ray} other
 */
export function nearestAlong(ray, other) {
  const normal = cross(ray.along, other.along);
  const size = dot(normal, normal);
  if (size < 1e-6 * dot(ray.along, ray.along) * dot(other.along, other.along)) return NaN;
  return dot(cross(subtract(other.from, ray.from), other.along), normal) / size;
}

/** Drops the noise that binary fractions leave. @param {number} value */
export const tidy = (value) => Number(value.toPrecision(9));
