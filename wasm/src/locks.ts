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
import type {
  Alignment,
  Box,
  Example,
  Level,
  LockOptions,
  LockRun,
  MachineOptions,
  Parse,
  Progress,
  Report,
  Viewing,
} from "./locks-types.js";
import { moduleLoader } from "./module.js";
import createModule, { type CoreMachine } from "./perception.js";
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

/** Parses pictures into parts and wholes. A call with bad arguments throws and changes nothing. */
export class PerceptionMachine {
  #core: CoreMachine | undefined;

  private constructor(core: CoreMachine) {
    this.#core = core;
    leaked.register(this, core, this);
  }

  /** A machine with its one example, which it has yet to `train` on. */
  static async create(example: Example, options: MachineOptions = {}): Promise<PerceptionMachine> {
    const locks = await loadLocks();
    return new PerceptionMachine(
      unwrap(locks.create(checkExample(example), checkMachineOptions(options))),
    );
  }

  static async load(bytes: Uint8Array | ArrayBuffer): Promise<PerceptionMachine> {
    const file = isBuffer(bytes) ? new Uint8Array(bytes) : checkBytes("bytes", bytes);
    return new PerceptionMachine(unwrap((await loadLocks()).load(file)));
  }

  /** Takes this many steps of its training, or all that are left. */
  train(steps = 2 ** 32 - 1): Progress {
    return unwrap(this.#live.train(checkWhole("steps", steps)));
  }

  parse(picture: Picture, viewing: Viewing & { crop?: Box } = {}): Parse {
    const checked = { ...checkViewing(viewing, "crop"), crop: checkCrop(viewing.crop) };
    return unwrap(this.#live.parse(checkPicture(picture), checked));
  }

  /** Accuracy and mean IoU on each level, beside three controls. */
  evaluate(examples: readonly Example[], viewing: Viewing = {}): Report {
    return unwrap(
      this.#live.evaluate(checkList("examples", examples).map(checkExample), checkViewing(viewing)),
    );
  }

  /** The labels of its example. An ignored pixel is 255. */
  taught(): Level[] {
    return unwrap(this.#live.taught());
  }

  /** For each pair of neighbouring levels. */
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

  get #live(): CoreMachine {
    if (!this.#core) throw new Error("the machine has been disposed");
    return this.#core;
  }
}
