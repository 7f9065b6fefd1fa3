// MNIST, as the package and the command take it.
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const mnistFile = (name) => join(process.env.ATLAS_MNIST, name);

/** `part` is "train" or "t10k". */
export function mnist(part) {
  const pixels = readFileSync(mnistFile(`${part}-images-idx3-ubyte`)).subarray(16);
  const images = new Float32Array(pixels.length);
  for (let i = 0; i < pixels.length; i++) images[i] = pixels[i] / 255;
  const labels = readFileSync(mnistFile(`${part}-labels-idx1-ubyte`)).subarray(8);
  const rows = (first, count) => [
    images.subarray(784 * first, 784 * (first + count)),
    labels.subarray(first, first + count),
  ];
  return { images, labels, rows };
}
