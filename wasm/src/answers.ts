import type { Answer, RankedClass } from "./types.js";

// The flat numbers that `predict` in bindings.cpp writes: these for each answer, and then those for
// each class, in the order of the labels.
const numbersPerAnswer = 5;
const numbersPerClass = 9;

/** With more classes, making the objects of a ranking takes longer than the answer itself. */
const mostRankedAtOnce = 16;

function rankingAt(flat: Float32Array, start: number, labels: readonly string[]): RankedClass[] {
  let at = start + numbersPerAnswer;
  const next = () => flat[at++] as number;
  const ranking = labels.map((label): RankedClass => {
    const probability = next();
    const shared = next();
    const guessed = next() === 1;
    const landmark = { score: next(), distance: next(), page: next() };
    const chart = { score: next(), distance: next(), page: next() };
    const score = Math.fround(Math.fround(landmark.score + chart.score) + shared);
    return { label, probability, score, landmark, chart, shared, guessed };
  });
  // Rounding can make two classes look equal, but the core has chosen one.
  const best = ranking.splice(flat[start] as number, 1);
  return best.concat(ranking.sort((a, b) => b.probability - a.probability || b.score - a.score));
}

function answerAt(flat: Float32Array, start: number, labels: readonly string[]): Answer {
  const label = labels[flat[start] as number] as string;
  const probability = flat[start + 1] as number;
  const familiarity = flat[start + 2] as number;
  const familiar = flat[start + 3] === 1;
  const sure = flat[start + 4] === 1;
  if (labels.length <= mostRankedAtOnce) {
    return {
      label,
      probability,
      familiarity,
      familiar,
      sure,
      ranking: rankingAt(flat, start, labels),
    };
  }
  let ranking: RankedClass[] | undefined;
  return {
    label,
    probability,
    familiarity,
    familiar,
    sure,
    // An own property, so that copying, comparing and JSON treat it as any other.
    get ranking() {
      ranking ??= rankingAt(flat, start, labels);
      return ranking;
    },
    set ranking(other) {
      ranking = other;
    },
  };
}

export function readAnswers(pieces: Float32Array[], labels: readonly string[]): Answer[] {
  const answers: Answer[] = [];
  for (const flat of pieces) {
    for (let at = 0; at < flat.length; at += numbersPerAnswer + numbersPerClass * labels.length) {
      answers.push(answerAt(flat, at, labels));
    }
  }
  return answers;
}
