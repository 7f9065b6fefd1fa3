import { computed, type Signal, signal } from "@preact/signals";
import { Bridge, requireSimd } from "../bridge/bridge";
import { causeOf } from "../bridge/cause";
import { EMPTY, stalestWorld, withAccuracy, withBatch, withWorld } from "./history";
import { batchesOf, cut, extend, lengthOf, type Plan, worldAfter } from "./plan";
import type { RaceApi } from "./race.worker";
import { type Experiment, limitsOf, type Setup } from "./setup";
import { swapsLabels } from "./worlds";

const MILLISECONDS_TO_STALL = 1500;

const sleep = (seconds: number) => new Promise((wake) => setTimeout(wake, 1000 * seconds));

/**
 * Three fresh learners on one stream, in a worker of their own so that the pad never waits.
 * The controls only record requests. A single loop carries them out, one call at a time.
 */
export class Run {
  readonly setup: Setup;
  readonly limits: ReturnType<typeof limitsOf>;
  readonly plan: Signal<Plan>;
  readonly history = signal(EMPTY);
  readonly handSetRatio = signal<number>();
  /** A failure ends it, and trying again takes it up. */
  readonly playing = computed(() => this.#toldToPlay.value && !this.failure.value);
  /** Playing stops by itself after so many batches, as the link that opened this run says. */
  readonly pauseAfter: Signal<number | undefined>;
  readonly busy = signal(false);
  /** A batch is taking so long that its images must still be on their way. */
  readonly stalled = signal(false);
  /** Only a failed download can be retried: other errors may leave the learners out of step. */
  readonly failure = signal<{ cause: string; resumable: boolean }>();

  readonly #toldToPlay = signal(false);
  /** Batches that have been handed to the worker. The plan may only change after these. */
  readonly #begun = signal(0);
  readonly #past = computed(() => cut(this.plan.value, this.#begun.value));
  readonly #nextNewWorld = computed(() => new Set(this.#past.value.map((it) => it.world)).size);

  readonly finished = computed(() => this.#begun.value >= lengthOf(this.plan.value));
  /** The world of the next batch, or at the end that of the last. */
  readonly world = computed(() => {
    const plan = this.plan.value;
    return worldAfter(plan, this.history.value.batches.length) ?? plan.at(-1)?.world ?? 0;
  });
  /** Nothing more can be learned. */
  readonly exhausted = computed(
    () =>
      this.failure.value?.resumable === false ||
      (this.finished.value && !this.canVisit(this.world.value)),
  );
  readonly canAddWorld = computed(
    () => this.#begun.value > 0 && this.#nextNewWorld.value < this.limits.worlds,
  );

  #bridge?: Bridge<RaceApi>;
  #closed = false;
  /** Steps go on until this many batches have begun. */
  #stepsUntil = 0;

  constructor({ setup, plan, pauseAfter }: Experiment) {
    this.setup = setup;
    this.limits = limitsOf(setup);
    this.plan = signal(plan);
    this.pauseAfter = signal(pauseAfter);
  }

  /** What replays this run. That of a paused one stops where it did, and shows the same figures. */
  get experiment(): Experiment {
    const restsAfter = Math.max(this.#begun.value, this.failure.value ? 0 : this.#stepsUntil);
    const paused = !this.playing.value && restsAfter > 0;
    const pauseAfter = paused ? restsAfter : this.pauseAfter.value;
    return { setup: this.setup, plan: this.plan.value, pauseAfter };
  }

  get started() {
    return this.busy.value || this.#bridge !== undefined;
  }

  /** After the plan's end, this and `step` stay on in its last world. */
  play() {
    if (this.finished.value) this.#turnTo(this.world.value);
    this.#toldToPlay.value = true;
    void this.resume();
  }

  pause() {
    this.#toldToPlay.value = false;
  }

  step() {
    if (this.finished.value) this.#turnTo(this.world.value);
    this.pause();
    this.#stepsUntil = Math.max(this.#stepsUntil, this.#begun.value) + 1;
    void this.resume();
  }

  canVisit(world: number) {
    return this.#batchesLeftIn(world) > 0;
  }

  /** Drops the rest of the plan for a visit to this world. A run that had ended goes on. */
  visit(world: number) {
    if (this.finished.value) this.#toldToPlay.value = true;
    this.pauseAfter.value = undefined;
    this.#turnTo(world);
    void this.resume();
  }

  addWorld() {
    this.visit(this.#nextNewWorld.value);
  }

  /** In the stream `swapped`, turns to its other world. The first must have been seen. */
  swapLabels() {
    if (this.#begun.value > 0) this.visit(1 - this.world.value);
    this.play();
  }

  async flower(page: number, label: string, amounts: number[]) {
    // The error is ignored here, because the main loop gets the same one and reports it.
    return this.#bridge?.call((api) => api.flower(page, label, amounts)).catch(() => undefined);
  }

  close() {
    this.#closed = true;
    this.#bridge?.close();
  }

  async resume() {
    if (this.busy.value || this.failure.value?.resumable === false) return;
    this.busy.value = true;
    this.failure.value = undefined;
    try {
      const worker = await this.#connect();
      while (await this.#advance(worker));
    } catch (error) {
      const learned = this.history.value.batches.length;
      const resumable = learned === 0 || (error instanceof Error && error.name === "DownloadError");
      this.failure.value = { cause: causeOf(error), resumable };
      this.#begun.value = learned;
    }
    this.busy.value = false;
  }

  #batchesLeftIn(world: number) {
    return this.limits.batchesPerWorld - batchesOf(this.#past.value, world);
  }

  #turnTo(world: number) {
    const batches = Math.min(this.limits.batchesPerVisit, this.#batchesLeftIn(world));
    if (batches > 0) this.plan.value = extend(this.#past.value, { world, batches });
  }

  /** Until something is learned, each try gets a new worker: one that failed to load stays so. */
  async #connect() {
    if (this.#bridge && this.history.value.batches.length > 0) return this.#bridge;
    await requireSimd();
    if (this.#closed) throw new Error("The run has been closed");
    this.#bridge?.close();
    this.#bridge = new Bridge<RaceApi>(
      new Worker(new URL("./race.worker.ts", import.meta.url), { type: "module" }),
    );
    const site = document.baseURI;
    this.handSetRatio.value = await this.#bridge.call((api) => api.start(this.setup, site));
    return this.#bridge;
  }

  /** Does the most urgent thing there is to do, and says whether there was one. */
  async #advance(worker: Bridge<RaceApi>): Promise<boolean> {
    const world = this.world.value;
    const history = this.history.value;
    if (world === history.worlds.length) {
      const look = await worker.call((api) => api.look(world));
      this.history.value = withWorld(history, look);
      return true;
    }
    if (this.finished.value) this.#stepsUntil = 0;
    if (this.finished.value || this.#begun.value === this.pauseAfter.value) {
      this.pause();
      this.pauseAfter.value = undefined;
    }
    const stepping = this.#begun.value < this.#stepsUntil;
    // Every world is tested when the run pauses and when the world changes.
    const resting = !this.playing.value && !stepping;
    const stalest = stalestWorld(history, world);
    if (stalest !== undefined && (resting || world !== history.batches.at(-1)?.world)) {
      await this.#test(worker, stalest);
    } else if (stepping) {
      await this.#learn(worker, world);
    } else if (this.playing.value) {
      await Promise.all([this.#playBatch(worker, world), this.#pace()]);
    } else {
      return false;
    }
    return true;
  }

  #pace() {
    return sleep(this.limits.batchSize / this.limits.imagesPerSecond);
  }

  /** Testing is slow, so it alternates between the current world and the one tested longest ago. */
  async #playBatch(worker: Bridge<RaceApi>, world: number) {
    await this.#learn(worker, world);
    if (swapsLabels(this.setup)) return this.#test(worker, world);
    const turn = (this.#begun.value * this.limits.batchSize) % 768;
    if (turn === 256) await this.#test(worker, world);
    if (turn === 0) await this.#test(worker, stalestWorld(this.history.value, world) ?? world);
  }

  async #learn(worker: Bridge<RaceApi>, world: number) {
    const { batchSize } = this.limits;
    // Worlds that differ only in their labels would otherwise repeat each other's images.
    const shown = swapsLabels(this.setup) ? this.#begun.value : batchesOf(this.#past.value, world);
    const first = shown * batchSize;
    this.#begun.value++;
    const timer = setTimeout(() => {
      this.stalled.value = true;
    }, MILLISECONDS_TO_STALL);
    const report = await worker
      .call((api) => api.learn(world, first, batchSize))
      .finally(() => {
        clearTimeout(timer);
        this.stalled.value = false;
      });
    this.history.value = withBatch(this.history.value, world, report);
  }

  async #test(worker: Bridge<RaceApi>, world: number) {
    const accuracy = await worker.call((api) => api.accuracy(world));
    this.history.value = withAccuracy(this.history.value, world, accuracy);
  }
}
