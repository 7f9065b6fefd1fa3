// What a neuron makes of a pile: which answers it is sure of, and which items to ask about.
// It imports nothing of the page, since the benchmark plays these rounds in Node.
import type { ItemNeuron, Neuron } from "atlas-neuron";

type Id = number;
type AnyNeuron = Neuron | ItemNeuron;

export interface Item {
  id: Id;
  row: Float32Array;
}

export interface Lesson extends Item {
  label: string;
}

export interface Reading {
  label: string;
  probability: number;
  familiar: boolean;
  sure: boolean;
}

/**
 * Teaches a blank neuron that has a `precision`. In one lesson, which it tests on itself to find its
 * limit. One by one it would take them for its traffic, and they are the hardest of the pile.
 */
export async function teachForSurvey(neuron: AnyNeuron, lessons: Lesson[]) {
  if (lessons.length === 0) return;
  await neuron.learn(
    lessons.map(({ row }) => row),
    lessons.map(({ label }) => label),
  );
  neuron.flush();
}

export async function readingsOf(neuron: AnyNeuron, items: Item[]): Promise<Map<Id, Reading>> {
  if (items.length === 0 || neuron.labels.length === 0) return new Map();
  const answers = await neuron.predict(items.map(({ row }) => row));
  return new Map(
    answers.map(({ label, probability, familiar, sure }, i) => [
      (items[i] as Item).id,
      { label, probability, familiar, sure },
    ]),
  );
}

/** A round is spread over the pile, so it is worked through before the next one counts. */
export const ROUND = 30;
/** A survey takes seconds, so the next round is asked for while this many items are left. */
export const RESERVE = 15;
/** The classes that are offered for each item. */
export const GUESSES = 5;
const MOST_CHECKS = 10;
/** Enough of the pile to tell whether checks are due. */
const SAMPLE = 300;
/** Checks teach little, so they wait until this share of the pile could be sure. */
const LEAST_PLAIN_SHARE = 0.1;

const evenly = <Each>(all: Each[], most: number) =>
  all.filter((_, i) => (i * most) % all.length < most);

/**
 * Some of the answers that would be sure if there were evidence for them. The items that are most
 * worth labelling are hard ones, which give none. Nothing once any answer is sure.
 */
async function checksOf(neuron: AnyNeuron, items: Item[]): Promise<Id[]> {
  const sample = [...(await readingsOf(neuron, evenly(items, SAMPLE)))];
  if (sample.some(([, { sure }]) => sure)) return [];
  // After a test on its own lessons, the package is sure of nothing below this.
  const least = (1 + neuron.precision) / 2;
  const plain = sample.filter(([, { familiar, probability }]) => familiar && probability >= least);
  if (plain.length < LEAST_PLAIN_SHARE * sample.length) return [];
  return evenly(plain, MOST_CHECKS).map(([id]) => id);
}

export async function roundOf(neuron: AnyNeuron, items: Item[]): Promise<Id[]> {
  const checks = await checksOf(neuron, items);
  const rest = items.filter(({ id }) => !checks.includes(id));
  if (rest.length === 0) return checks;
  const rows = rest.map(({ row }) => row);
  const picked = await neuron.pick(rows, ROUND - checks.length);
  return [...checks, ...picked.map((place) => (rest[place] as Item).id)];
}
