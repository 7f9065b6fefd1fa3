// Tests a project on its own examples, each read by a neuron that has not seen it.
import type { Id, Kind } from "../project/project";
import { Learner } from "./learner";

const FOLDS = 5;
/** Two classes look alike if this share of their tested examples is taken for the other. */
const CONFUSED_SHARE = 0.1;
/** An example looks mislabelled if another class is at least this likely. */
const SURE = 0.7;

export interface Sample {
  id: Id;
  owner: Id;
  burst: Id;
  row: Float32Array;
}

interface Reading extends Omit<Sample, "row"> {
  answer: Id;
  probability: number;
}

export interface Review {
  /** By class. One whose examples are all of one burst cannot be tested. */
  scores: Map<Id, { right: number; tested: number }>;
  alike: { pair: [Id, Id]; confused: number; tested: number }[];
  /** The surest first. */
  suspects: Reading[];
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => Id) {
  const groups = new Map<Id, Item[]>();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return groups;
}

/** A burst stays together, since a frame is too easy to read beside its neighbour. */
export function foldsOf(samples: Sample[]): Sample[][] {
  const foldOf = new Map<Id, number>();
  for (const { burst } of samples) if (!foldOf.has(burst)) foldOf.set(burst, foldOf.size % FOLDS);
  const testable = [...groupBy(samples, ({ owner }) => owner).values()]
    .filter((own) => new Set(own.map(({ burst }) => foldOf.get(burst))).size > 1)
    .flat();
  return [...groupBy(testable, ({ burst }) => foldOf.get(burst) as number).values()];
}

async function readLeftOut(kind: Kind, samples: Sample[], leftOut: Sample[]): Promise<Reading[]> {
  const hidden = new Set(leftOut);
  const classes = groupBy(
    samples.filter((it) => !hidden.has(it)),
    ({ owner }) => owner,
  );
  const learner = await Learner.create(kind, samples[0]?.row.length ?? 0);
  await learner.syncWith(new Map([...classes].map(([id, own]) => [id, own.map(({ row }) => row)])));
  const answers = learner.neuron.predict(leftOut.map(({ row }) => row));
  learner.neuron.dispose();
  return answers.map(({ label, probability }, i) => {
    const { row: _, ...sample } = leftOut[i] as Sample;
    return { ...sample, answer: Number(label), probability };
  });
}

function lookAlikes(byClass: Map<Id, Reading[]>, owners: Id[]): Review["alike"] {
  const tested = (id: Id) => byClass.get(id) ?? [];
  const taken = (id: Id, other: Id) => tested(id).filter(({ answer }) => answer === other).length;
  return owners
    .flatMap((one, i) => owners.slice(i + 1).map((other): [Id, Id] => [one, other]))
    .map(([one, other]) => ({
      pair: [one, other] as [Id, Id],
      confused: taken(one, other) + taken(other, one),
      tested: tested(one).length + tested(other).length,
    }))
    .filter(({ confused, tested }) => confused >= Math.max(2, CONFUSED_SHARE * tested))
    .sort((a, b) => b.confused / b.tested - a.confused / a.tested);
}

/** The samples come class by class, so that each class's bursts spread over the folds. */
export async function review(kind: Kind, samples: Sample[]): Promise<Review> {
  const owners = [...new Set(samples.map(({ owner }) => owner))];
  const readings: Reading[] = [];
  // With one class every answer would be right.
  for (const fold of owners.length > 1 ? foldsOf(samples) : []) {
    readings.push(...(await readLeftOut(kind, samples, fold)));
  }
  const byClass = groupBy(readings, ({ owner }) => owner);
  const score = (own: Reading[]) => ({
    right: own.filter(({ answer, owner }) => answer === owner).length,
    tested: own.length,
  });
  return {
    scores: new Map([...byClass].map(([id, own]) => [id, score(own)])),
    alike: lookAlikes(byClass, owners),
    suspects: readings
      .filter(({ answer, owner, probability }) => answer !== owner && probability >= SURE)
      .sort((a, b) => b.probability - a.probability),
  };
}
