// The pad's answer and the reasons for it. The neuron must be `exhaustive`, or it would guess the
// evidence on unlikely classes.
import type { Answer, Explanation, Neuron, RankedClass } from "atlas-neuron";
import { totalOf } from "../reconstruction/standing";

export interface Reading {
  image: Float32Array;
  answer: Answer;
}

export interface Reasons {
  answer: string;
  /** How two classes' charts rebuild the image. */
  explanations: Explanation[];
  /** The best few classes, with the image of each one's nearest landmark. */
  contenders: (RankedClass & { nearest?: Float32Array })[];
}

const CONTENDERS = 4;

export function readingOf(neuron: Neuron, image: Float32Array): Reading {
  const [answer] = neuron.predict(image);
  if (!answer) throw new Error("the neuron gave no answer");
  return { image, answer };
}

/** A neuron that follows also scores by its latest examples, which is no term of the vote. */
function explain(neuron: Neuron, image: Float32Array, { label, score }: RankedClass): Explanation {
  const why = neuron.explain(image, label);
  if (!neuron.follow) return why;
  return { ...why, terms: { ...why.terms, latest: { distance: 0, score: score - totalOf(why) } } };
}

/** Explains the classes in `labels`, or without two that the neuron knows, the best two. */
export function reasonsFor(neuron: Neuron, image: Float32Array, labels: string[] = []): Reasons {
  const { label, ranking } = readingOf(neuron, image).answer;
  const known = labels.flatMap((wanted) => ranking.find((it) => it.label === wanted) ?? []);
  const pair = known.length === 2 ? known : ranking.slice(0, 2);
  return {
    answer: label,
    explanations: pair.map((ranked) => explain(neuron, image, ranked)),
    contenders: ranking.slice(0, CONTENDERS).map((it) => ({
      ...it,
      nearest: neuron.explain(image, it.label).landmark.image,
    })),
  };
}
