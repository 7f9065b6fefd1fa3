// What is measured inside the page. ../browser.ts calls it.
import { Neuron, type Preset } from "atlas-neuron";
import { batches, type Examples, inputSize, mnist, range } from "./mnist.ts";
import { scorerOf } from "./onnx.ts";
import { weightsOf } from "./weights.ts";

type Labels = ArrayLike<number | bigint | string>;
/** From pixels in JavaScript's memory to labels there. */
type Classify = (images: Float32Array<ArrayBuffer>) => Labels | Promise<Labels>;
type Scorers = Record<"predict" | "classify" | "peer", Classify>;

/** A neuron with one full page, and its peer. */
async function scorersOf(preset: Preset): Promise<Scorers> {
  const { training } = await mnist;
  const neuron = await Neuron.create({ inputSize, preset });
  for (const { images, labels } of batches(training, 128)) neuron.learn(images, labels);
  neuron.flush();
  if (neuron.pages !== 1) throw new Error(`${preset} opened ${neuron.pages} pages for MNIST`);
  return {
    predict: (images) => neuron.predict(images).map((answer) => answer.label),
    classify: (images) => neuron.classify(images),
    peer: await scorerOf(weightsOf(neuron, training)),
  };
}

async function secondsForOne(classify: Classify, examples: Examples, batch: number) {
  const answers: Labels[] = [];
  const parts = batches(examples, batch);
  const start = performance.now();
  for (const { images } of parts) answers.push(await classify(images));
  const seconds = (performance.now() - start) / 1000;
  const labels = answers.flatMap((part) => Array.from(part, Number));
  const right = examples.labels.filter((label, i) => label === labels[i]);
  if (right.length < 0.9 * labels.length) throw new Error("a contender cannot read digits");
  return seconds / labels.length;
}

const made: Partial<Record<Preset, Scorers>> = {};

/** Each contender gets the size of batch that suits it best. */
async function timeScoring(preset: Preset, who: keyof Scorers) {
  made[preset] ??= await scorersOf(preset);
  const classify = made[preset][who];
  const sample = range((await mnist).test, 0, 4000);
  const small = await secondsForOne(classify, sample, 100);
  const large = await secondsForOne(classify, sample, 1000);
  return { batched: Math.min(small, large), alone: await secondsForOne(classify, sample, 1) };
}

Object.assign(globalThis, { timeScoring });
