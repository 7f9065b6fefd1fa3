// What the figure says about two charts, computed from their figures.
import type { Explanation } from "atlas-neuron";
import { plural, quoted } from "../ui/format";
import type { Pair } from "./comparison";
import { lastStep, leader } from "./steps";

/** The terms of evidence, by their names in `Neuron.weights`. Any other goes by that name. */
const TERMS: Partial<Record<string, string>> = {
  chart: "what its chart leaves over",
  landmark: "its nearest landmark",
  hull: "a blend of its nearest landmarks",
  shared: "the shared covariance",
  latest: "the latest examples",
};

export const nameOfTerm = (term: string) => TERMS[term] ?? term;

export const nameOfStep = (step: number) =>
  step === 0 ? "the mean alone" : plural(step, "direction");

export const totalOf = ({ terms }: Explanation) =>
  Object.values(terms).reduce((sum, { score }) => sum + score, 0);

/** The term in which `winner` gains most on `loser`. */
function decisiveTerm(winner: Explanation, loser: Explanation) {
  const gainIn = (term: string) =>
    (winner.terms[term]?.score ?? 0) - (loser.terms[term]?.score ?? 0);
  return Object.keys(winner.terms).reduce((a, b) => (gainIn(b) > gainIn(a) ? b : a));
}

/** Nothing, if the chart that ends closest is the answer's. */
export function whyNotTheClosest(pair: Pair, answer: string, step: number): string | undefined {
  const closest = leader(pair, lastStep(pair));
  if (closest.label === answer) return undefined;
  const winner = pair.find(({ label }) => label === answer);
  if (!winner) return `The answer is ${quoted(answer)}, which is neither of these.`;
  const reason = nameOfTerm(decisiveTerm(winner, closest));
  const yet =
    step === lastStep(pair) ? "Yet" : `The chart of ${quoted(closest.label)} ends closer, yet`;
  return `${yet} the answer is ${quoted(answer)}, thanks to ${reason}.`;
}
