// What a neuron makes of a pile: which answers it is sure of, and which items to ask about.
import type { Id } from "../project/project";
import type { AnyNeuron } from "./learner";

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

export async function roundOf(neuron: AnyNeuron, items: Item[]): Promise<Id[]> {
  if (items.length === 0) return [];
  const rows = items.map(({ row }) => row);
  return (await neuron.pick(rows, ROUND)).map((place) => (items[place] as Item).id);
}
