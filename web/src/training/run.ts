import { computed, signal } from "@preact/signals";
import type { Preset } from "atlas-neuron";
import { Bridge, causeOf } from "../bridge/bridge";
import { EMPTY, stalestWorld, withAccuracy, withLesson, withWorld } from "./history";
import { TRAINING_IMAGES } from "./mnist";
import type { TrainerApi } from "./trainer.worker";
import { WORLD_COLOURS } from "./world-colours";

/** `plus` decides once in 256 examples, so with these sizes every batch is one decision. */
const BATCH_SIZE: Record<Preset, number> = { plus: 256, paper: 128 };

/** The neuron is much faster than the eye, so playing holds it back to this pace. */
const MILLISECONDS_PER_BATCH = 140;

/** Testing costs more than learning, so while playing one world is tested this rarely. */
const BATCHES_PER_TEST = 3;

const sleep = (milliseconds: number) => new Promise((wake) => setTimeout(wake, milliseconds));

/**
 * One fresh neuron learning in a worker of its own, so that the pad never waits for it.
 * The controls only record wishes; a single loop carries them out, one call at a time.
 */
export class Run {
  readonly preset: Preset;
  readonly batchSize: number;
  readonly history = signal(EMPTY);
  readonly playing = signal(false);
  readonly busy = signal(false);
  readonly failure = signal<string>();

  /** Images of the current world shown so far. */
  readonly #position = computed(() => {
    const { shown, worlds } = this.history.value;
    return (shown - (worlds.at(-1)?.start ?? 0)) * this.batchSize;
  });
  /** Each image is seen once, so a world comes to an end. */
  readonly exhausted = computed(() => this.#position.value >= TRAINING_IMAGES);
  readonly canAddWorld = computed(
    () => this.#position.value > 0 && this.history.value.worlds.length < WORLD_COLOURS,
  );

  #bridge?: Bridge<TrainerApi>;
  #wantedWorlds = 1;
  #wantedSteps = 0;

  constructor(preset: Preset) {
    this.preset = preset;
    this.batchSize = BATCH_SIZE[preset];
  }

  toggle() {
    this.playing.value = !this.playing.value;
    void this.resume();
  }

  step() {
    this.playing.value = false;
    this.#wantedSteps++;
    void this.resume();
  }

  addWorld() {
    this.#wantedWorlds = this.history.value.worlds.length + 1;
    void this.resume();
  }

  close() {
    this.#bridge?.close();
  }

  async resume() {
    if (this.busy.value) return;
    this.busy.value = true;
    this.failure.value = undefined;
    try {
      const trainer = await this.#connect();
      while (await this.#advance(trainer));
    } catch (error) {
      this.failure.value = causeOf(error);
    }
    this.busy.value = false;
  }

  async #connect() {
    if (this.#bridge && this.history.value.worlds.length > 0) return this.#bridge;
    this.close();
    this.#bridge = new Bridge<TrainerApi>(
      new Worker(new URL("./trainer.worker.ts", import.meta.url), { type: "module" }),
    );
    const shards = new URL("mnist/", document.baseURI).href;
    await this.#bridge.call((api) => api.start(this.preset, shards));
    return this.#bridge;
  }

  /** Does the most urgent thing there is to do, and says whether there was one. */
  async #advance(trainer: Bridge<TrainerApi>): Promise<boolean> {
    const worlds = this.history.value.worlds.length;
    if (worlds < this.#wantedWorlds) {
      const specimen = await trainer.call((api) => api.specimen(worlds));
      this.history.value = withWorld(this.history.value, specimen);
      await this.#test(trainer);
      return true;
    }
    if (this.exhausted.value) {
      this.playing.value = false;
      this.#wantedSteps = 0;
    }
    if (this.#wantedSteps > 0) {
      await this.#learn(trainer);
      this.#wantedSteps--;
      return true;
    }
    if (this.playing.value) {
      const pace = sleep(MILLISECONDS_PER_BATCH);
      await this.#learn(trainer);
      if (this.history.value.shown % BATCHES_PER_TEST === 1) await this.#test(trainer);
      await pace;
      return true;
    }
    return this.#test(trainer);
  }

  async #learn(trainer: Bridge<TrainerApi>) {
    const world = this.history.value.worlds.length - 1;
    const first = this.#position.value;
    const lesson = await trainer.call((api) => api.learn(world, first, this.batchSize));
    this.history.value = withLesson(this.history.value, lesson);
  }

  async #test(trainer: Bridge<TrainerApi>): Promise<boolean> {
    const world = stalestWorld(this.history.value);
    if (world === undefined) return false;
    const accuracy = await trainer.call((api) => api.accuracy(world));
    this.history.value = withAccuracy(this.history.value, world, accuracy);
    return true;
  }
}
