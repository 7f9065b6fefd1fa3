// The digits that the pretrained neuron learns from and is measured on.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { digitFromStrokes, type Stroke } from "atlas-neuron";
import { readStrokes } from "./strokes.ts";

export const inputSize = 784;

export interface Digit {
  image: Float32Array;
  label: number;
}

export interface PenDigit extends Digit {
  writer: number;
  strokes: Stroke[];
}

export function readMnist(part: "train" | "t10k"): Digit[] {
  const read = (name: string) => readFileSync(join(process.env.ATLAS_MNIST ?? "", part + name));
  const pixels = Float32Array.from(read("-images-idx3-ubyte").subarray(16)).map((x) => x / 255);
  return Array.from(read("-labels-idx1-ubyte").subarray(8), (label, i) => ({
    label,
    image: pixels.subarray(i * inputSize, (i + 1) * inputSize),
  }));
}

export function readPens(path: string): Promise<PenDigit[]> {
  return Promise.all(
    readStrokes(path).map(async ({ label, writer, strokes }) => ({
      label: Number(label),
      writer,
      strokes,
      image: await digitFromStrokes(strokes),
    })),
  );
}

export function stack(images: Float32Array[]): Float32Array {
  const rows = new Float32Array(images.length * inputSize);
  for (const [i, image] of images.entries()) rows.set(image, i * inputSize);
  return rows;
}

/** As `learn` and `accuracy` take them. */
export function batch(digits: Digit[]): [Float32Array, number[]] {
  return [stack(digits.map(({ image }) => image)), digits.map(({ label }) => label)];
}
