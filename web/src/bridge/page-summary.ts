// What the figures show of a neuron's pages. Both workers answer in these terms.
import type { Chart, Neuron } from "atlas-neuron";

/** As many directions as a flower has room for. */
export const PETALS = 16;

export type ClassSummary = Pick<Chart, "label" | "examples" | "mean" | "deviations">;

export interface PageSummary {
  examples: number;
  classes: ClassSummary[];
}

export interface Flower extends Chart {
  /** The mean, moved along the directions. */
  image: Float32Array;
}

export const byName = new Intl.Collator("en", { numeric: true }).compare;

export function summarisePage(neuron: Neuron, page: number): PageSummary {
  const classes = (neuron.describe()[page]?.classes ?? [])
    .filter(({ learned }) => learned > 0)
    .map(({ label }) => neuron.chart(page, label))
    .map(({ label, examples, mean, deviations }) => ({ label, examples, mean, deviations }))
    .sort((a, b) => byName(a.label, b.label));
  return { examples: classes.reduce((sum, { examples }) => sum + examples, 0), classes };
}

/** Nothing, if the class has left the page since the figure asked. */
export function flowerOf(neuron: Neuron, page: number, label: string, amounts: number[]) {
  if (!neuron.describe()[page]?.classes.some((each) => each.label === label && each.learned > 0))
    return undefined;
  const chart = neuron.chart(page, label);
  const directions = chart.directions.slice(0, PETALS);
  const image = neuron.morph(page, label, Float32Array.from(amounts.slice(0, directions.length)));
  return { ...chart, directions, image } satisfies Flower;
}
