import type { Explanation } from "atlas-neuron";
import type { Point } from "../ui/Plot";
import type { Pair } from "./comparison";

export const lastStep = (pair: Pair) => Math.max(...pair.map((it) => it.unexplained.length)) - 1;

/** A chart with fewer directions than its rival rests on its last. */
export function atStep(explanation: Explanation, step: number) {
  const index = Math.min(step, explanation.unexplained.length - 1);
  return {
    reconstruction: explanation.reconstructions[index],
    leftover: explanation.leftovers[index],
    unexplained: explanation.unexplained[index] ?? 0,
  };
}

/** Its distance after each step up to `last`. */
export const curveOf = (explanation: Explanation, last: number) =>
  Array.from(
    { length: last + 1 },
    (_, step): Point => [step, atStep(explanation, step).unexplained],
  );

export function leader([first, second]: Pair, step: number): Explanation {
  return atStep(first, step).unexplained <= atStep(second, step).unexplained ? first : second;
}

/** The step at which the final leader takes the lead for good, or 0 if it always had it. */
export function overtakingStep(pair: Pair): number {
  let step = lastStep(pair);
  const winner = leader(pair, step);
  while (step > 0 && leader(pair, step - 1) === winner) step--;
  return step;
}
