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
import { type Ask, embeddingsOf, teach, timeAsking, timeTeaching, width } from "./embeddings.ts";
import { batches, firstOfEach, inputSize, mnist, range } from "./mnist.ts";
import { weightsOf } from "./weights.ts";

const learningBatch = 128;
const goal = 0.96;
const askedRows = 500;

/** From the page's own folder, past the bundler. */
const load = <Module>(path: string): Promise<Module> => import(/* @vite-ignore */ path);

/** `folder` holds a build of the package, such as "/simd" or "/earlier/scalar". */
const packageIn = (folder: string) => load<typeof import("atlas-neuron")>(`${folder}/index.js`);

async function create(preset: Preset, folder: string): Promise<Pupil & { neuron: Neuron }> {
  const api = await packageIn(folder);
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
async function scorersOf(
  preset: Preset,
  path: string,
  { runtimes }: Peers,
): Promise<Record<string, Classify>> {
  const { training } = await mnist;
  const { neuron, learn, classify } = await create(preset, `${path}/simd`);
  await timeLearning({ learn }, batches(training, learningBatch));
  neuron.flush();
  if (neuron.pages !== 1) throw new Error(`${preset} opened ${neuron.pages} pages for MNIST`);
  const predict: Classify = (images) => neuron.predict(images).map((answer) => answer.label);
  const exhaustive: Classify = (images) => {
    neuron.exhaustive = true;
    const labels = predict(images);
    neuron.exhaustive = false;
    return labels;
  };
  const scorers: Record<string, Classify> = { classify, predict, "exhaustive predict": exhaustive };
  const weights = weightsOf(neuron, training);
  for (const [name, runtime] of Object.entries(runtimes))
    scorers[name] = await runtime.scorer(weights);
  return scorers;
}

/** Makes each thing once, for all rounds. */
function remembering<Key extends unknown[], Thing>(make: (...key: Key) => Thing) {
  const made: Record<string, Thing> = {};
  return (...key: Key): Thing => {
    made[key.join()] ??= make(...key);
    return made[key.join()] as Thing;
  };
}

async function knowing(classes: number): Promise<Neuron> {
  const api = await packageIn("/simd");
  const neuron = await api.Neuron.create({ inputSize: width, input: "embeddings" });
  teach(neuron, await embeddingsOf("train", classes));
  neuron.flush();
  return neuron;
}

export function trialsWith(peers: Peers) {
  const scorers = remembering((preset: Preset, path: string) => scorersOf(preset, path, peers));
  const neurons = remembering(knowing);
  const tests = remembering((classes: number) => embeddingsOf("test", classes));
  const neighbours = remembering(async (classes: number) =>
    peers.nearestNeighbours(await embeddingsOf("train", classes)),
  );
  return {
    /** Each contender gets the size of batch that suits it best. */
    async scoring(who: string, preset: Preset, path: string) {
      const classify = named(await scorers(preset, path), who);
      const sample = range((await mnist).test, 0, 2000);
      const small = await timeScoring(classify, sample, 100);
      const large = await timeScoring(classify, sample, 1000);
      const alone = await timeScoring(classify, range(sample, 0, 1000), 1);
      if (Math.min(small.accuracy, alone.accuracy) < 0.9)
        throw new Error(`${who} cannot read digits`);
      const batched = Math.min(small.seconds, large.seconds);
      return { batched, alone: alone.seconds, accuracy: small.accuracy };
    },

    async embeddings(classes: number): Promise<Record<string, number>> {
      const mostTaughtInTurns = 20;
      const neuron = await neurons(classes);
      const asked = (await tests(classes)).slice(0, askedRows);
      const ask: Ask = (row) => neuron.predict(row)[0]?.label;
      await timeAsking(ask, asked.slice(0, 1));
      const figures = await timeAsking(ask, asked);
      if (classes > mostTaughtInTurns) return figures;
      const pupil = await knowing(classes);
      await timeAsking((row) => pupil.predict(row)[0]?.label, asked.slice(0, 1));
      const stream = [...(await embeddingsOf("validation", classes)), ...asked];
      const teaching = timeTeaching(pupil, await embeddingsOf("train", classes), stream);
      pupil.dispose();
      return { ...figures, ...teaching };
    },

    async neighbours(classes: number) {
      return timeAsking(await neighbours(classes), (await tests(classes)).slice(0, askedRows));
    },

    /** The clock runs for making the learner, for learning, and for its first answer after that. */
    async training(who: Preset | Training, path: string) {
      const { training, test } = await mnist;
      const start = performance.now();
      const pupil = await (typeof who === "string"
        ? create(who, `${path}/simd`)
        : peers.network(...who));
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

    async building(folder: string, preset: Preset, perClass: number) {
      const { training, test } = await mnist;
      const examples = firstOfEach(training, perClass);
      const pupil = await create(preset, folder);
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
    async kernels(path: string): Promise<Record<string, number>> {
      type Program = (options: { print(line: string): void }) => Promise<unknown>;
      let output = "";
      const program = await load<{ default: Program }>(`${path}/kernel_speed.js`);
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
