// The measurements that are made inside the page. ../chromium.ts calls them by name.
import type { Neuron, Preset } from "atlas-neuron";
import {
  type Classify,
  type Peers,
  type Pupil,
  type Training,
  timeLearning,
  timeScoring,
} from "./contenders.ts";
import { batches, firstOfEach, inputSize, mnist, range } from "./mnist.ts";
import { weightsOf } from "./weights.ts";

type Build = "simd" | "scalar";

const learningBatch = 128;
const goal = 0.96;

/** From the page's own folder, past the bundler. */
const load = <Module>(path: string): Promise<Module> => import(/* @vite-ignore */ path);

async function create(preset: Preset, build: Build = "simd"): Promise<Pupil & { neuron: Neuron }> {
  const api = await load<typeof import("atlas-neuron")>(`/${build}/index.js`);
  const neuron = await api.Neuron.create({ inputSize, preset });
  return {
    neuron,
    learn: ({ images, labels }) => neuron.learn(images, labels),
    classify: (images) => neuron.classify(images),
  };
}

function named<Value>(values: Record<string, Value>, name: string): Value {
  const value = values[name];
  if (!value) throw new Error(`the page has no '${name}'`);
  return value;
}

/** A neuron with one full page, and its peers. */
async function scorersOf(preset: Preset, { runtimes }: Peers): Promise<Record<string, Classify>> {
  const { training } = await mnist;
  const { neuron, learn, classify } = await create(preset);
  await timeLearning({ learn }, batches(training, learningBatch));
  neuron.flush();
  if (neuron.pages !== 1) throw new Error(`${preset} opened ${neuron.pages} pages for MNIST`);
  const predict: Classify = (images) => neuron.predict(images).map((answer) => answer.label);
  const scorers: Record<string, Classify> = { classify, predict };
  const weights = weightsOf(neuron, training);
  for (const [name, runtime] of Object.entries(runtimes))
    scorers[name] = await runtime.scorer(weights);
  return scorers;
}

export function trialsWith(peers: Peers) {
  const scorers: Partial<Record<Preset, Record<string, Classify>>> = {};
  return {
    /** Each contender gets the size of batch that suits it best. */
    async scoring(who: string, preset: Preset) {
      scorers[preset] ??= await scorersOf(preset, peers);
      const classify = named(scorers[preset], who);
      const sample = range((await mnist).test, 0, 2000);
      const small = await timeScoring(classify, sample, 100);
      const large = await timeScoring(classify, sample, 1000);
      const alone = await timeScoring(classify, range(sample, 0, 1000), 1);
      if (Math.min(small.accuracy, alone.accuracy) < 0.9)
        throw new Error(`${who} cannot read digits`);
      const batched = Math.min(small.seconds, large.seconds);
      return { batched, alone: alone.seconds, accuracy: small.accuracy };
    },

    /** The clock runs for making the learner, for learning, and for its first answer after that. */
    async training(who: Preset | Training) {
      const { training, test } = await mnist;
      const start = performance.now();
      const pupil = await (typeof who === "string" ? create(who) : peers.network(...who));
      let seconds = (performance.now() - start) / 1000;
      const all = batches(training, learningBatch);
      for (let done = 0; done < 10 * all.length; ) {
        // Testing takes longer than learning, so it comes after about every twentieth more.
        const next = Array.from(
          { length: Math.max(4, Math.floor(done / 20)) },
          () => all[done++ % all.length] ?? training,
        );
        seconds += await timeLearning(pupil, next);
        const firstAnswer = await timeScoring(pupil.classify, range(test, 0, 1), 1);
        const { accuracy } = await timeScoring(pupil.classify, test, 1000);
        if (accuracy >= goal)
          return { seconds: seconds + firstAnswer.seconds, images: done * learningBatch };
      }
      throw new Error(`${who} did not reach ${100 * goal}% in ten passes`);
    },

    async building(build: Build, preset: Preset, perClass: number) {
      const { training, test } = await mnist;
      const examples = firstOfEach(training, perClass);
      const pupil = await create(preset, build);
      const learning = await timeLearning(pupil, batches(examples, learningBatch));
      const flushing = await timeLearning({ learn: () => pupil.neuron.flush() }, [examples]);
      const { seconds, accuracy } = await timeScoring(pupil.classify, test, 1000);
      pupil.neuron.dispose();
      return { learn: (learning + flushing) / examples.labels.length, score: seconds, accuracy };
    },

    /** The GFLOPS of the best product that a peer has. */
    async peak() {
      let least = Number.POSITIVE_INFINITY;
      for (const runtime of Object.values(peers.runtimes)) {
        for (const size of [512, 1024]) {
          const multiply = await runtime.product(
            Float32Array.from({ length: size ** 2 }, Math.random),
            size,
          );
          for (let repeat = 0; repeat < 4; repeat++) {
            const start = performance.now();
            await multiply();
            least = Math.min(least, (performance.now() - start) / (2 * size ** 3));
          }
        }
      }
      return { wasm: 1e-6 / least };
    },

    /** benchmarks/kernels.cpp. */
    async kernels(): Promise<Record<string, number>> {
      type Program = (options: { print(line: string): void }) => Promise<unknown>;
      let output = "";
      const program = await load<{ default: Program }>("/kernel_speed.js");
      await program.default({
        print: (line) => {
          output += line;
        },
      });
      return JSON.parse(output).gigaflops;
    },
  };
}

export type Trials = ReturnType<typeof trialsWith>;
