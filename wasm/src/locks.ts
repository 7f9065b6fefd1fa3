/**
 * Canonical locks and the perception machine, in a module that is loaded when it is first used.
 *
 * @module atlas-neuron/locks
 */
import {
  checkBytes,
  checkNumber,
  checkOneOf,
  checkOptions,
  checkSeed,
  checkWhole,
  isBuffer,
  unwrap,
} from "./checks.js";
import {
  checkCrop,
  checkExample,
  checkList,
  checkMachineOptions,
  checkPicture,
  checkViewing,
} from "./locks-checks.js";
import { openNetwork, type Serve, type Wanting } from "./locks-network.js";
import type {
  Alignment,
  Box,
  Example,
  Level,
  LockOptions,
  LockRun,
  MachineOptions,
  NetworkOptions,
  Parse,
  Progress,
  Report,
  Viewing,
} from "./locks-types.js";
import { moduleLoader } from "./module.js";
import createModule, {
  type CoreEvaluation,
  type CoreMachine,
  type CoreSight,
} from "./perception.js";
import type { Bytes, Picture } from "./types.js";

export type * from "./locks-types.js";

const loadLocks = moduleLoader(
  createModule,
  "perception.wasm",
  () => new URL("./perception.wasm", import.meta.url),
);
const leaked = new FinalizationRegistry<CoreMachine>((core) => core.delete());

const STARTS = {
  "anti-symmetric": [90, 180, 270],
  collapsed: [0, 0, 0],
  "tri-fold": [60, 180, 300],
};

/** Drives three parts to the target angle with their whole. */
export async function runLock(options: LockOptions): Promise<LockRun> {
  checkOptions(options, ["start", "target", "seed", "iterations"]);
  const { start, target = 90, seed = 0, iterations = 200 } = options;
  if (typeof start === "string") checkOneOf("start", start, Object.keys(STARTS));
  const angles = checkList("start", typeof start === "string" ? STARTS[start] : start, 3);
  return unwrap(
    (await loadLocks()).runLock(
      angles.map((angle) => checkNumber("an angle", angle)),
      checkNumber("target", target),
      checkSeed(seed),
      checkWhole("iterations", iterations, 1, 100_000),
    ),
  );
}

/** A drawn face with exact labels. Face 0 is the plain one to learn from. */
export async function generateFace(seed: number): Promise<Example> {
  return unwrap((await loadLocks()).generateFace(checkSeed(seed)));
}

/** A machine with an embedder. Its calls that run the network are promises. */
export interface PretrainedMachine extends Omit<PerceptionMachine, "parse" | "evaluate"> {
  parse(picture: Picture, viewing?: Viewing & { crop?: Box }): Promise<Parse>;
  evaluate(examples: readonly Example[], viewing?: Viewing): Promise<Report>;
}

/** Work that stops at each picture, for the network to see it if there is one. */
type Seeing<Result> = Generator<Wanting, Result>;

function* seeing<Result>(sight: CoreSight, use: () => Result): Seeing<Result> {
  try {
    yield sight;
    return use();
  } finally {
    sight.delete();
  }
}

function finishAtOnce<Result>(work: Seeing<Result>): Result {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}

async function finishWith<Result>(serve: Serve, work: Seeing<Result>): Promise<Result> {
  let step = work.next();
  while (!step.done) {
    step = await serve(step.value).then(
      () => work.next(),
      (error: unknown) => work.throw(error),
    );
  }
  return step.value;
}

/** Parses pictures into parts and wholes. A call with bad arguments throws and changes nothing. */
export class PerceptionMachine {
  #core: CoreMachine | undefined;
  #network: Serve | undefined;

  private constructor(core: CoreMachine) {
    this.#core = core;
    leaked.register(this, core, this);
  }

  /** A machine with its one example, which it has yet to `train` on. */
  static async create(
    example: Example,
    options: MachineOptions & { embedder: "dinov2" },
  ): Promise<PretrainedMachine>;
  static async create(example: Example, options?: MachineOptions): Promise<PerceptionMachine>;
  static async create(example: Example, options: MachineOptions = {}): Promise<unknown> {
    const locks = await loadLocks();
    const core = unwrap<CoreMachine>(
      locks.create(checkExample(example), checkMachineOptions(options)),
    );
    return PerceptionMachine.#withNetwork(core, options, core);
  }

  /** For a file with an embedder, name the type: `load<PretrainedMachine>(bytes)`. */
  static async load<Kind extends PerceptionMachine | PretrainedMachine = PerceptionMachine>(
    bytes: Uint8Array | ArrayBuffer,
    options?: NetworkOptions,
  ): Promise<Kind> {
    // `files.map(PerceptionMachine.load)` passes an index here.
    const given = typeof options === "object" ? options : {};
    checkOptions(given, ["onProgress", "cache"]);
    const file = isBuffer(bytes) ? new Uint8Array(bytes) : checkBytes("bytes", bytes);
    const core = unwrap<CoreMachine>((await loadLocks()).load(file));
    return (await PerceptionMachine.#withNetwork(core, given)) as Kind;
  }

  static async #withNetwork(core: CoreMachine, options: NetworkOptions, example?: Wanting) {
    const machine = new PerceptionMachine(core);
    if (!machine.embedder) return machine;
    try {
      machine.#network = await openNetwork(machine.embedder, options);
      if (example) await machine.#network(example);
      return machine;
    } catch (error) {
      machine.dispose();
      throw error;
    }
  }

  /** Empty for the small encoder. */
  get embedder(): string {
    return this.#live.embedder();
  }

  /** Takes this many steps of its training, or all that are left. */
  train(steps = 2 ** 32 - 1): Progress {
    return unwrap(this.#live.train(checkWhole("steps", steps)));
  }

  /** A map for each level, and the tree that they make. */
  parse(picture: Picture, viewing: Viewing & { crop?: Box } = {}): Parse {
    return this.#finish(this.#parsing(picture, viewing));
  }

  /** Accuracy and mean IoU on each level, beside three controls. */
  evaluate(examples: readonly Example[], viewing: Viewing = {}): Report {
    return this.#finish(this.#evaluating(examples, viewing));
  }

  /** The labels of its example. An ignored pixel is 255. */
  taught(): Level[] {
    return unwrap(this.#live.taught());
  }

  /** For each pair of neighbouring levels. A machine with an embedder has none. */
  alignment(): Alignment[] {
    return unwrap(this.#live.alignment());
  }

  /** The same bytes as a file from `atlas locks train`. */
  save(): Bytes {
    return unwrap(this.#live.save());
  }

  /** Frees its memory now. */
  dispose(): void {
    leaked.unregister(this);
    this.#core?.delete();
    this.#core = undefined;
  }

  *#parsing(picture: Picture, viewing: Viewing & { crop?: Box }): Seeing<Parse> {
    const checked = { ...checkViewing(viewing, "crop"), crop: checkCrop(viewing.crop) };
    const sight = unwrap<CoreSight>(this.#live.sightOf(checkPicture(picture), checked));
    return yield* seeing(sight, () => unwrap<Parse>(this.#live.parse(sight, checked)));
  }

  *#evaluating(examples: readonly Example[], viewing: Viewing): Seeing<Report> {
    const checked = checkList("examples", examples).map(checkExample);
    const evaluation = unwrap<CoreEvaluation>(this.#live.startEvaluation(checkViewing(viewing)));
    try {
      for (const example of checked) {
        const sight = unwrap<CoreSight>(this.#live.sightOfExample(evaluation, example));
        yield* seeing(sight, () => unwrap(this.#live.add(evaluation, sight)));
      }
      return unwrap(this.#live.report(evaluation));
    } finally {
      evaluation.delete();
    }
  }

  /** With a network the result is a promise, as `PretrainedMachine` says. */
  #finish<Result>(work: Seeing<Result>): Result {
    return this.#network ? (finishWith(this.#network, work) as Result) : finishAtOnce(work);
  }

  get #live(): CoreMachine {
    if (!this.#core) throw new Error("the machine has been disposed");
    return this.#core;
  }
}
