// The package's self-test, in the terms of a project.
import { withVariations } from "../../pad-lessons/variations";
import type { Id } from "../project/project";
import type { AnyNeuron } from "./learner";

/** Two classes look alike if this share of their tested examples is taken for the other. */
const CONFUSED_SHARE = 0.1;

export interface Sample {
  id: Id;
  owner: Id;
  burst: Id;
  row: Float32Array;
}

export interface Review {
  /** By class. One whose examples are all of one burst cannot be tested. */
  scores: Map<Id, { right: number; tested: number }>;
  /** Of the accuracy, at 95%. */
  interval: [number, number];
  alike: { pair: [Id, Id]; confused: number; tested: number }[];
  /** The likeliest first. */
  suspects: { id: Id; owner: Id; answer: Id }[];
}

/** A drawing's bent copies are learned with it, and never tested. */
async function bentCopiesOf(samples: Sample[]): Promise<Sample[]> {
  const varied = await withVariations(samples.map(({ row }) => row));
  return samples.flatMap(
    (sample, i) => varied[i]?.slice(1).map((row) => ({ ...sample, row })) ?? [],
  );
}

export async function review(neuron: AnyNeuron, samples: Sample[]): Promise<Review> {
  // With one class every answer would be right.
  if (new Set(samples.map(({ owner }) => owner)).size < 2) {
    return { scores: new Map(), interval: [0, 1], alike: [], suspects: [] };
  }
  const copies = neuron.input === "drawings" ? await bentCopiesOf(samples) : [];
  const all = [...samples, ...copies];
  const { classes, interval, confused, suspects } = await neuron.review(
    all.map(({ row }) => row),
    all.map(({ owner }) => owner),
    { groups: all.map(({ burst }) => burst), untested: copies.map((_, i) => samples.length + i) },
  );
  return {
    scores: new Map(
      classes
        .filter(({ count }) => count > 0)
        .map(({ label, correct, count }) => [Number(label), { right: correct, tested: count }]),
    ),
    interval,
    alike: confused
      .filter((it) => it.confused >= CONFUSED_SHARE * it.count)
      .map(({ labels, confused, count }) => ({
        pair: labels.map(Number) as [Id, Id],
        confused,
        tested: count,
      })),
    suspects: suspects.map(({ row, answer }) => {
      const { id, owner } = all[row] as Sample;
      return { id, owner, answer: Number(answer) };
    }),
  };
}
