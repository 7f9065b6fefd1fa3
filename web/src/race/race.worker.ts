import { Neuron, type Step, type Weights } from "atlas-neuron";
import { Learner, pixelOrigins, rotateImages, shufflePixels } from "atlas-neuron/lab";
import { flowerOf, type PageSummary, summarisePage } from "../bridge/page-summary";
import { serve } from "../bridge/serve";
import { DataSet, type Examples } from "../data/data-set";
import { PIXELS, SIDE } from "../data/shard-layout";
import type { ByRacer } from "./racers";
import type { Setup } from "./setup";
import {
  className,
  degreesOf,
  hasClass,
  isShuffled,
  isTested,
  labelIn,
  swapsLabels,
} from "./worlds";

/** What learning one batch did. */
export interface Report {
  step: Step;
  /** Time spent in the neuron's `learn` alone. */
  seconds: number;
  /** The charts' weight in the vote over the landmarks'. */
  ratio: number;
  /** Images that the neuron holds until it knows their page. */
  waiting: number;
  floats: ByRacer;
  /** The pages that have changed, by their number. */
  pages: Map<number, PageSummary>;
}

export interface Look {
  /** A test image, as the world shows it. */
  specimen: Float32Array;
  /** In a shuffled world, where each pixel was taken from. */
  origins?: Uint32Array;
}

/** The published 128 suits worlds ten times as long. Here it would leave the networks half taught. */
const NETWORK_STEP = 32;

let setup: Setup;
let data: DataSet;
let neuron: Neuron;
let sgd: Learner;
let replay: Learner;
const tests: Examples[] = [];
const portrayedExamples: number[] = [];

const ratioOf = ({ chart, landmark }: Weights) => chart / landmark;
const names = (labels: number[]) => labels.map((label) => className(setup, label));

async function seenIn(world: number, { images, labels }: Examples): Promise<Examples> {
  if (isShuffled(setup, world)) {
    return { images: await shufflePixels(images, PIXELS, setup.seed, world), labels };
  }
  if (setup.stream !== "rotated") {
    return { images, labels: labels.map((label) => labelIn(setup, world, label)) };
  }
  return { images: await rotateImages(images, SIDE, degreesOf(world)), labels };
}

async function testOf(world: number): Promise<Examples> {
  tests[world] ??= await seenIn(world, await data.test((label) => isTested(setup, world, label)));
  return tests[world];
}

function train(network: Learner, { images, labels }: Examples) {
  const step = Math.min(network.batch, NETWORK_STEP);
  for (let first = 0; first < labels.length; first += step) {
    const end = first + step;
    network.learn(images.subarray(first * PIXELS, end * PIXELS), labels.slice(first, end));
  }
}

function changedPages(): Report["pages"] {
  const changed: Report["pages"] = new Map();
  for (const [page, { classes }] of neuron.describe().entries()) {
    const examples = classes.reduce((sum, each) => sum + each.learned, 0);
    if (examples !== portrayedExamples[page]) changed.set(page, summarisePage(neuron, page));
    portrayedExamples[page] = examples;
  }
  return changed;
}

const api = {
  /** Resolves to the hand-set vote's ratio. Nothing else may be called before. */
  async start(given: Setup, site: string): Promise<number> {
    setup = given;
    data = new DataSet(setup.data, site);
    const { seed, preset, stream, buffer, landmarks, directions } = setup;
    const shared = { inputSize: PIXELS, seed };
    const tuning = stream === "swapped" ? "permuted" : stream;
    const network = { ...shared, classes: 10, tuning };
    const sizes = { landmarks: landmarks || undefined, directions: directions || undefined };
    const options = { buffer, ...(stream !== "split" && { "replay-batch": NETWORK_STEP }) };
    [neuron, sgd, replay] = await Promise.all([
      Neuron.create({ ...shared, ...sizes, preset, follow: swapsLabels(setup) }),
      Learner.create({ ...network, method: "sgd" }),
      Learner.create({ ...network, method: "derpp", options }),
    ]);
    const handSet = await Neuron.create({ ...shared, preset, vote: "hand-set" });
    const ratio = ratioOf(handSet.weights);
    handSet.dispose();
    return ratio;
  },

  async look(world: number): Promise<Look> {
    const specimen = (await testOf(world)).images.slice(0, PIXELS);
    if (!isShuffled(setup, world)) return { specimen };
    return { specimen, origins: await pixelOrigins(PIXELS, setup.seed, world) };
  },

  /** All three learn the same `count` images: those after the `first` that this world shows. */
  async learn(world: number, first: number, count: number): Promise<Report> {
    const wanted = (label: number) => hasClass(setup, world, label);
    const batch = await seenIn(world, await data.batch(first, count, wanted));
    train(sgd, batch);
    train(replay, batch);
    const start = performance.now();
    const step = neuron.learn(batch.images, names(batch.labels));
    return {
      step,
      seconds: (performance.now() - start) / 1000,
      ratio: ratioOf(neuron.weights),
      waiting: neuron.waiting,
      floats: { sgd: sgd.floats, replay: replay.floats, neuron: neuron.floats },
      pages: changedPages(),
    };
  },

  async accuracy(world: number): Promise<ByRacer> {
    const { images, labels } = await testOf(world);
    return {
      sgd: sgd.accuracy(images, labels),
      replay: replay.accuracy(images, labels),
      neuron: neuron.accuracy(images, names(labels)),
    };
  },

  flower: (page: number, label: string, amounts: number[]) =>
    flowerOf(neuron, page, label, amounts),
};

export type RaceApi = typeof api;

serve(api);
