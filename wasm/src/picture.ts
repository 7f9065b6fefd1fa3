import { checkBytes, checkWhole, refuse, unwrap } from "./checks.js";
import { loadCore } from "./core.js";
import type { Picture } from "./types.js";

export function pictureParts(picture: Picture): [Uint8Array, number, number] {
  if (typeof picture !== "object" || picture === null) {
    refuse("the picture", "an object with data, width and height", picture);
  }
  const { data, width, height } = picture;
  return [checkBytes("data", data), checkWhole("width", width), checkWhole("height", height)];
}

/**
 * Prepares a picture of one digit as MNIST's were, whatever its size, colours, pen and light.
 * Rejects if the picture is blank.
 */
export async function digitFromImage(picture: Picture): Promise<Float32Array> {
  return unwrap<Float32Array>((await loadCore()).readDigit(...pictureParts(picture)));
}

/**
 * Any picture as one row, as the command reads it: stretched to a square, grey if `inputSize` is
 * side² and in colour if it is 3·side².
 */
export async function rowFromImage(picture: Picture, inputSize: number): Promise<Float32Array> {
  checkWhole("inputSize", inputSize, 1, 2 ** 18);
  return unwrap<Float32Array>((await loadCore()).readRow(...pictureParts(picture), inputSize));
}
