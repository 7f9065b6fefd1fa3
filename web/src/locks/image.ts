import type { Picture } from "atlas-neuron";
import type { Level } from "atlas-neuron/locks";

/** A picture, a level's map, or a square of red, green and blue from 0 to 1. */
export type Shown = Picture | Level | Float32Array;

function square(pixels: number, colourAt: (pixel: number, channel: number) => number) {
  const bytes = Uint8ClampedArray.from({ length: 4 * pixels }, (_, at) =>
    at % 4 === 3 ? 255 : colourAt(Math.floor(at / 4), at % 4),
  );
  return new ImageData(bytes, Math.sqrt(pixels));
}

export function imageOf(shown: Shown) {
  if ("data" in shown) return new ImageData(new Uint8ClampedArray(shown.data), shown.width);
  if (shown instanceof Float32Array)
    return square(shown.length / 3, (pixel, c) => 255 * (shown[3 * pixel + c] ?? 0));
  return square(
    shown.map.length,
    (pixel, c) => shown.classes[shown.map[pixel] ?? 0]?.colour[c] ?? 0,
  );
}
