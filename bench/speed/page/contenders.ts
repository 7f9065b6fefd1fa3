// What the page asks of the neuron and of its peers.
import type { Ask, Embedding } from "./embeddings.ts";
import { batches, type Examples } from "./mnist.ts";
import type { Weights } from "./weights.ts";

export type Labels = ArrayLike<number | bigint | string>;

/** From pixels in JavaScript's memory to labels there. */
export type Classify = (images: Float32Array<ArrayBuffer>) => Labels | Promise<Labels>;

export interface Pupil {
  learn(batch: Examples): unknown;
  classify: Classify;
}

export interface Runtime {
  /** Scores one page with these weights. */
  scorer(weights: Weights): Promise<Classify>;
  /** Multiplies a square matrix by a constant one. */
  product(constant: Float32Array, size: number): Promise<() => unknown>;
}

export type Training = [optimizer: "sgd" | "adam", rate: number];

export interface Peers {
  runtimes: Record<string, Runtime>;
  network(...training: Training): Promise<Pupil>;
  nearestNeighbours(lesson: Embedding[]): Promise<Ask>;
}

/** Seconds for one image, and the share that is right. */
export async function timeScoring(classify: Classify, examples: Examples, batch: number) {
  const answers: Labels[] = [];
  const parts = batches(examples, batch);
  const start = performance.now();
  for (const { images } of parts) answers.push(await classify(images));
  const seconds = (performance.now() - start) / 1000;
  const labels = answers.flatMap((part) => Array.from(part, Number));
  const right = examples.labels.filter((label, i) => label === labels[i]);
  return { seconds: seconds / labels.length, accuracy: right.length / labels.length };
}

/** Seconds for all of the batches. */
export async function timeLearning(
  pupil: Pick<Pupil, "learn">,
  parts: Examples[],
): Promise<number> {
  const start = performance.now();
  for (const part of parts) await pupil.learn(part);
  return (performance.now() - start) / 1000;
}
