import type { Answer, Evidence, RankedClass } from "./types.js";

/** Reads the flat numbers that `predict` in bindings.cpp writes. */
export function readAnswers(flat: Float64Array, labels: readonly string[]): Answer[] {
  let at = 0;
  const next = () => flat[at++] as number;
  const evidence = (): Evidence => ({ score: next(), distance: next(), page: next() });
  const ranked = (): RankedClass => ({
    label: labels[next()] as string,
    probability: next(),
    score: next(),
    landmark: evidence(),
    chart: evidence(),
    shared: next(),
  });

  const answers: Answer[] = [];
  while (at < flat.length) {
    const familiarity = next();
    const familiar = next() === 1;
    const ranking = labels.map(ranked);
    const { label, probability } = ranking[0] as RankedClass;
    answers.push({ label, probability, familiarity, familiar, ranking });
  }
  return answers;
}
