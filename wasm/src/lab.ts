/**
 * The worlds and methods of `atlas bench`, in a module that is loaded when it is first used.
 *
 * @module atlas-neuron/lab
 */
import {
  checkFloats,
  checkNumber,
  checkOneOf,
  checkOptions,
  checkSeed,
  checkWhole,
  refuse,
  unwrap,
} from "./checks.js";
import createModule, { type CoreLearner } from "./experiments.js";
import { moduleLoader } from "./module.js";
import type { Weights } from "./types.js";

const loadLab = moduleLoader(
  createModule,
  "experiments.wasm",
  () => new URL("./experiments.wasm", import.meta.url),
);
const leaked = new FinalizationRegistry<CoreLearner>((core) => core.delete());

const mostInputs = 2 ** 18;

/** The images as world number `world` of the permuted stream with this seed shows them. */
export async function shufflePixels(
  images: Float32Array,
  inputSize: number,
  seed: number,
  world = 0,
): Promise<Float32Array> {
  checkFloats("images", images);
  checkWhole("inputSize", inputSize, 1, mostInputs);
  const lab = await loadLab();
  return unwrap(lab.permute(images, inputSize, checkSeed(seed), checkWhole("world", world)));
}

/** For each pixel of that world, the place in the original that it is taken from. */
export async function pixelOrigins(
  inputSize: number,
  seed: number,
  world = 0,
): Promise<Uint32Array> {
  checkWhole("inputSize", inputSize, 1, mostInputs);
  return unwrap((await loadLab()).origins(inputSize, checkSeed(seed), checkWhole("world", world)));
}

/** Square images of `side` × `side`, turned anticlockwise as the rotated stream turns them. */
export async function rotateImages(
  images: Float32Array,
  side: number,
  degrees: number,
): Promise<Float32Array> {
  checkFloats("images", images);
  checkWhole("side", side, 1, Math.sqrt(mostInputs));
  checkNumber("degrees", degrees);
  return unwrap((await loadLab()).rotate(images, side, degrees));
}

export type Method =
  | "atlas"
  | "atlas-hand-set"
  | "atlas-plus"
  | "lookup"
  | "forked-lda"
  | "forked-gaussians"
  | "nearest"
  | "sgd"
  | "oewc"
  | "si"
  | "lwf"
  | "agem"
  | "er"
  | "der"
  | "derpp";

const streams = ["permuted", "rotated", "split"] as const;

export interface LearnerOptions {
  method: Method;
  inputSize: number;
  /** Labels run from 0 to one less than this. */
  classes: number;
  seed?: number;
  /** The stream whose published settings are the defaults. "permuted" unless given. */
  tuning?: (typeof streams)[number];
  /** As `atlas bench` names them, such as `{ buffer: 200 }` or `{ landmarks: 32 }`. */
  options?: Readonly<Record<string, number | string>>;
}

/** A task's world and training data, for the methods that are defined with task boundaries. */
export interface Task {
  world: number;
  images: Float32Array;
  labels: ArrayLike<number>;
}

/** A learner with pages, after its latest batch. */
export interface Paging {
  page: number;
  pages: number;
  familiarity: number;
  weights: Weights;
}

/** The neuron or any baseline. A call with bad arguments throws and changes nothing. */
export class Learner {
  #core: CoreLearner | undefined;
  readonly #classes: number;

  private constructor(core: CoreLearner, classes: number) {
    this.#core = core;
    this.#classes = classes;
    leaked.register(this, core, this);
  }

  static async create(given: LearnerOptions): Promise<Learner> {
    checkOptions(given, ["method", "inputSize", "classes", "seed", "tuning", "options"]);
    const { method, inputSize, classes, seed = 0, tuning = "permuted", options = {} } = given;
    const core = (await loadLab()).create(
      String(method),
      checkWhole("inputSize", inputSize, 1, mostInputs),
      checkWhole("classes", classes, 1, 2 ** 16),
      streams.indexOf(checkOneOf("tuning", tuning, streams)),
      checkSeed(seed),
      Object.entries(options).map(([name, value]) => [name, String(value)]),
    );
    return new Learner(unwrap(core), classes);
  }

  /** One step. The published settings assume `batch` images. */
  learn(images: Float32Array, labels: ArrayLike<number>): void {
    unwrap(this.#live.learn(checkFloats("images", images), this.#checked(labels)));
  }

  /** Before a task. LwF needs it, and the others lose nothing without it. */
  beginTask({ world, images, labels }: Task): void {
    checkWhole("world", world);
    unwrap(this.#live.beginTask(world, checkFloats("images", images), this.#checked(labels)));
  }

  /** After a task. Online EWC, SI and A-GEM are plain SGD without it. */
  endTask({ world, images, labels }: Task): void {
    checkWhole("world", world);
    unwrap(this.#live.endTask(world, checkFloats("images", images), this.#checked(labels)));
  }

  /** Has a neuron learn the examples that wait in its window. */
  endStream(): void {
    unwrap(this.#live.endStream());
  }

  classify(images: Float32Array): Uint32Array {
    return unwrap(this.#live.classify(checkFloats("images", images)));
  }

  /** From 0 to 1. */
  accuracy(images: Float32Array, labels: ArrayLike<number>): number {
    return unwrap(this.#live.accuracy(checkFloats("images", images), this.#checked(labels)));
  }

  /** The numbers it stores, counted as the article does. */
  get floats(): number {
    return this.#live.floats();
  }

  /** The batch size that `atlas bench` gives this method. */
  get batch(): number {
    return this.#live.batch();
  }

  get paging(): Paging | undefined {
    return unwrap(this.#live.paging());
  }

  /** Frees its memory now. */
  dispose(): void {
    leaked.unregister(this);
    this.#core?.delete();
    this.#core = undefined;
  }

  get #live(): CoreLearner {
    if (!this.#core) throw new Error("the learner has been disposed");
    return this.#core;
  }

  #checked(labels: ArrayLike<number>): Uint32Array {
    if (typeof labels?.length !== "number") refuse("labels", "an array", labels);
    return Uint32Array.from(labels, (label) => checkWhole("a label", label, 0, this.#classes - 1));
  }
}
