import { checkFloats, checkWhole, unwrap } from "./checks.js";
import { loadCore } from "./core.js";

/**
 * `count` slightly bent copies of one square image. Learned beside a few drawings, they let a new
 * class compete with those that have seen thousands.
 */
export async function variations(
  image: Float32Array,
  count: number,
  seed = 0,
): Promise<Float32Array[]> {
  checkFloats("image", image);
  checkWhole("count", count, 0, 1000);
  checkWhole("seed", seed);
  return unwrap<Float32Array[]>((await loadCore()).vary(image, count, seed));
}
