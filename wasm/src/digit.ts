import { refuse, unwrap } from "./checks.js";
import { loadCore } from "./core.js";
import type { Stroke } from "./types.js";

function flatten(stroke: Stroke): number[] {
  if (!Array.isArray(stroke)) refuse("a stroke", "an array of [x, y] points", stroke);
  return Array.from(stroke).flatMap((point) => {
    const isPoint = typeof point?.[0] === "number" && typeof point[1] === "number";
    return isPoint
      ? [point[0], point[1]]
      : refuse("a stroke's point", "two numbers, [x, y]", point);
  });
}

/** Draws strokes as a 28×28 digit, prepared as MNIST's were. There must be at least one point. */
export async function digitFromStrokes(strokes: readonly Stroke[]): Promise<Float32Array> {
  if (!Array.isArray(strokes)) refuse("strokes", "an array of strokes", strokes);
  const flat = Array.from(strokes, flatten);
  return unwrap<Float32Array>((await loadCore()).drawDigit(flat));
}
