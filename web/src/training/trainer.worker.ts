import { Neuron, type Preset, type Step } from "atlas-neuron";
import { shufflePixels } from "atlas-neuron/lab";
import { expose } from "comlink";
import { type Examples, Mnist } from "./mnist";
import { PIXELS } from "./shard-layout";

/** What learning one batch did. */
export interface Lesson {
  step: Step;
  /** Time spent in `learn` alone. */
  seconds: number;
  floats: number;
  /** The page that is now learning. */
  page: { examples: number; means: { label: string; image: Float32Array }[] };
}

let neuron: Neuron;
let mnist: Mnist;
let test: Examples;

/** World 0 is MNIST as it is. Every other has a shuffle of its own. */
async function inWorld(world: number, images: Float32Array): Promise<Float32Array> {
  return world === 0 ? images : shufflePixels(images, PIXELS, world);
}

function portray(page: number): Lesson["page"] {
  const classes = neuron.describe()[page]?.classes ?? [];
  return {
    examples: classes.reduce((sum, { examples }) => sum + examples, 0),
    means: classes
      .map(({ label }) => ({ label, image: neuron.chart(page, label).mean }))
      .sort((a, b) => a.label.localeCompare(b.label)),
  };
}

const api = {
  /** Nothing else may be called before this has succeeded. */
  async start(preset: Preset, shardFolder: string) {
    mnist = new Mnist(shardFolder);
    [neuron, test] = await Promise.all([
      Neuron.create({ inputSize: PIXELS, preset }),
      mnist.test(),
    ]);
  },

  /** One and the same digit, as a world shows it. */
  specimen: (world: number) => inWorld(world, test.images.slice(0, PIXELS)),

  async learn(world: number, first: number, count: number): Promise<Lesson> {
    const batch = await mnist.batch(first, count);
    const images = await inWorld(world, batch.images);
    const start = performance.now();
    const step = neuron.learn(images, batch.labels);
    const seconds = (performance.now() - start) / 1000;
    return { step, seconds, floats: neuron.floats, page: portray(step.page) };
  },

  async accuracy(world: number): Promise<number> {
    return neuron.accuracy(await inWorld(world, test.images), test.labels);
  },
};

export type TrainerApi = typeof api;

expose(api);
