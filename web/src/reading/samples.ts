import type { Stroke } from "atlas-neuron";

/** One digit each, as points that the pen passes through: x and y in turn, stroke by stroke. */
const WAYPOINTS = [
  [[54, 17, 37, 27, 29, 54, 36, 79, 52, 83, 67, 65, 70, 36, 61, 19, 49, 19]],
  [[55, 16, 52, 40, 49, 62, 47, 84]],
  [
    [31, 32, 42, 19, 59, 19, 66, 34, 53, 58, 30, 81],
    [30, 81, 52, 79, 73, 81],
  ],
  [
    [33, 24, 50, 17, 65, 26, 60, 41, 45, 48],
    [45, 48, 63, 53, 69, 68, 54, 83, 31, 77],
  ],
  [
    [47, 17, 35, 34, 29, 51, 45, 53, 66, 47],
    [64, 18, 62, 50, 57, 85],
  ],
  [
    [39, 19, 35, 47],
    [35, 47, 53, 43, 68, 55, 65, 75, 48, 84, 30, 77],
    [39, 19, 55, 19, 70, 17],
  ],
  [[61, 16, 43, 30, 33, 58, 39, 80, 57, 82, 68, 67, 60, 53, 45, 55, 35, 66]],
  [
    [28, 22, 50, 21, 71, 19],
    [71, 19, 56, 49, 44, 84],
  ],
  [[65, 24, 50, 16, 35, 26, 43, 43, 61, 57, 65, 75, 49, 85, 33, 74, 41, 56, 59, 41, 65, 24]],
  [
    [65, 24, 50, 17, 34, 28, 34, 46, 50, 49, 62, 39, 66, 23],
    [66, 23, 63, 54, 56, 85],
  ],
];

const POINTS_PER_SPAN = 6;

/** A Catmull-Rom spline through the waypoints, so that the line bends as a hand's would. */
function smooth(flat: number[]): Stroke {
  const last = flat.length / 2 - 1;
  const at = (index: number, axis: number) =>
    flat[2 * Math.min(Math.max(index, 0), last) + axis] ?? 0;

  return Array.from({ length: last * POINTS_PER_SPAN + 1 }, (_, point) => {
    const span = Math.floor(point / POINTS_PER_SPAN);
    const t = point / POINTS_PER_SPAN - span;
    const along = (axis: number) => {
      const [a, b] = [at(span - 1, axis), at(span, axis)];
      const [c, d] = [at(span + 1, axis), at(span + 2, axis)];
      return b + (t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))) / 2;
    };
    return [along(0), along(1)] as const;
  });
}

/** A drawing of each digit from 0 to 9. */
export const SAMPLES: Stroke[][] = WAYPOINTS.map((digit) => digit.map(smooth));
