// CLINC150's embeddings in the page, and the trials on them.
import type { Neuron } from "atlas-neuron";

export const width = 384;
const intents = 150;

export interface Embedding {
  row: Float32Array;
  label: string;
}

export type Ask = (row: Float32Array) => string | undefined | Promise<string>;

/** Coprime with the width, so that stepping by one of them shuffles the columns. */
const strides = [1, 5, 7, 11, 13, 17, 19, 23, 25, 29];

/**
 * The rows of the first intents, with the classes mixed. For more classes than there are intents,
 * each hundred is the first hundred with its columns in another order.
 */
export async function embeddingsOf(split: string, classes: number): Promise<Embedding[]> {
  const read = async (type: string) => (await fetch(`/clinc150/${split}.${type}`)).arrayBuffer();
  const numbers = new Float32Array(await read("f32"));
  const labels = new Uint32Array(await read("u32"));
  const used = classes <= intents ? classes : 100;
  const all = strides.slice(0, classes / used).flatMap((stride, hundred) =>
    [...labels.entries()]
      .filter(([, intent]) => intent < used)
      .map(([place, intent]) => ({
        row: new Float32Array(width).map(
          (_, k) => numbers[place * width + ((k * stride) % width)] ?? 0,
        ),
        label: `${hundred * used + intent}`,
      })),
  );
  const prime = 7919;
  return all.map((_, i) => all[(i * prime) % all.length] as Embedding);
}

export function teach(neuron: Neuron, examples: Embedding[]): void {
  const batch = 128;
  for (let first = 0; first < examples.length; first += batch) {
    const some = examples.slice(first, first + batch);
    neuron.learn(
      some.map(({ row }) => row),
      some.map(({ label }) => label),
    );
  }
}

/** Seconds for one row, and the share that is right. */
export async function timeAsking(ask: Ask, asked: Embedding[]) {
  let right = 0;
  const start = performance.now();
  for (const { row, label } of asked) right += (await ask(row)) === label ? 1 : 0;
  return {
    alone: (performance.now() - start) / 1000 / asked.length,
    accuracy: right / asked.length,
  };
}

/** It goes on to change the neuron. `lesson` is what that was taught. */
export function timeTeaching(neuron: Neuron, lesson: Embedding[], stream: Embedding[]) {
  const [{ row: asked, label: forgotten }] = stream as [Embedding];
  const again = lesson.filter(({ label }) => label === forgotten).slice(1);
  const start = performance.now();
  neuron.forgetLabel(forgotten);
  teach(neuron, again);
  neuron.predict(asked);
  const relearned = performance.now();

  let last = relearned;
  let slowest = 0;
  for (const { row, label } of stream) {
    neuron.learn(row, [label]);
    neuron.predict(row);
    const now = performance.now();
    slowest = Math.max(slowest, now - last);
    last = now;
  }
  return {
    relearn: (relearned - start) / 1000,
    turn: (last - relearned) / 1000 / stream.length,
    slowestTurn: slowest / 1000,
  };
}
