// The package's self-test, in the terms of a project.

import type { Id } from "../project/project";
import { bentCopies } from "./bent-copies";
import type { AnyNeuron } from "./learner";

/** Two classes look alike if this share of their tested examples is taken for the other. */
const CONFUSED_SHARE = 0.1;

/** In a class of fewer recordings and single examples, a good one often looks like another class. */
const LEAST_BURSTS = 4;

export interface Sample {
  id: Id;
  owner: Id;
  burst: Id;
  /** The visitor says that its class is right. */
  confirmed?: boolean;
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
  const bent = await Promise.all(samples.map(({ row }, i) => bentCopies(row, i)));
  return samples.flatMap((sample, i) => bent[i]?.map((row) => ({ ...sample, row })) ?? []);
}

function tally(ids: Id[]) {
  const counts = new Map<Id, number>();
  for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1);
  return (id: Id) => counts.get(id) ?? 0;
}

/** A recording that is misread throughout shows a new view. Only a stray frame of one is a suspect. */
function credible<Suspect extends Sample>(suspects: Suspect[], samples: Sample[]) {
  const burstsOf = tally([...new Map(samples.map((it) => [it.burst, it.owner])).values()]);
  const framesIn = tally(samples.map(({ burst }) => burst));
  const suspectsIn = tally(suspects.map(({ burst }) => burst));
  return suspects.filter(
    ({ owner, burst }) =>
      burstsOf(owner) >= LEAST_BURSTS && suspectsIn(burst) <= Math.max(1, framesIn(burst) / 4),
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
    {
      groups: all.map(({ burst }) => burst),
      confirmed: samples.flatMap(({ confirmed }, i) => (confirmed ? i : [])),
      untested: copies.map((_, i) => samples.length + i),
    },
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
    suspects: credible(
      suspects.map(({ row, answer }) => ({ ...(all[row] as Sample), answer: Number(answer) })),
      samples,
    ).map(({ id, owner, answer }) => ({ id, owner, answer })),
  };
}
