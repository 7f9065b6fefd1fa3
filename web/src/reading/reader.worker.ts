import { type Answer, digitFromStrokes, type Explanation, Neuron, type Stroke } from "atlas-neuron";
import { expose } from "comlink";

export interface Reading {
  image: Float32Array;
  answer: Answer;
}

let neuron: Neuron;

async function read(strokes: Stroke[]): Promise<Reading> {
  const image = await digitFromStrokes(strokes);
  const [answer] = neuron.predict(image);
  if (!answer) throw new Error("The neuron gave no answer");
  return { image, answer };
}

const api = {
  /** Resolves to the neuron's labels. Nothing else may be called before. */
  async load(onProgress: (loaded: number) => void): Promise<string[]> {
    neuron = await Neuron.pretrained({ onProgress });
    return neuron.labels;
  },

  read,

  /** How the charts of some classes rebuild a drawing: by default, the two that score best. */
  async explain(strokes: Stroke[], labels?: string[]): Promise<Explanation[]> {
    const { image, answer } = await read(strokes);
    const classes = labels ?? answer.ranking.slice(0, 2).map(({ label }) => label);
    return classes.map((label) => neuron.explain(image, label));
  },
};

export type ReaderApi = typeof api;

expose(api);
