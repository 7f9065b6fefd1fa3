import { batch, computed, signal } from "@preact/signals";
import type { Progress, Report, Viewing } from "atlas-neuron/locks";
import type { Remote } from "comlink";
import { type AsyncComputed, asyncComputed } from "../bridge/async-computed";
import { Bridge, requireSimd } from "../bridge/bridge";
import { causeOf } from "../bridge/cause";
import { record, startHistory, undo } from "../history/history";
import type { Lesson, LocksApi } from "./locks.worker";

export const GALLERY = 8;
/** Few enough that sliders still respond during training. */
const STEPS_A_CALL = 16;

type Job<Result> = (api: Remote<LocksApi>) => Promise<Result>;

/** Scores, with what they were measured on. */
interface Scored {
  report: Report;
  step: number;
  viewing: Viewing;
}

/** The machine in its worker, and what the figures ask of it. */
export class Trainer {
  readonly lesson = signal<Lesson>();
  readonly failure = signal<string>();
  readonly progress = signal<Progress>({ step: 0, steps: 1 });
  readonly playing = signal(false);
  readonly face = signal(0);
  readonly viewing = signal<Viewing>({ rotate: 0, cover: 0, noise: 0 });
  readonly rounds = signal(2);
  readonly done = computed(() => this.progress.value.step === this.progress.value.steps);
  /** Just after starting again, the machine before can be brought back. */
  readonly canUndo = computed(
    () => this.#seeds.value.past.length > 0 && this.progress.value.step === 0,
  );
  #bridge?: Bridge<LocksApi>;
  /** Which machine is shown, by its seed. */
  readonly #seeds = signal(startHistory(0));
  #lastSeed = 0;
  #training = false;

  readonly parse = this.#every(96, () => {
    const [face, viewing] = [this.face.value, this.viewing.value];
    return (api) => api.parse(face, viewing);
  });
  readonly agreement = this.#every(240, () => {
    const [face, viewing, rounds] = [this.face.value, this.viewing.value, this.rounds.value];
    return (api) => api.parse(face, { ...viewing, rounds });
  });
  readonly gallery = this.#every(320, () => (api) => api.finest(GALLERY));
  readonly alignment = this.#every(STEPS_A_CALL, () => (api) => api.alignment());
  /** It takes as long as a hundred steps, so it waits for a pause. */
  readonly scored: AsyncComputed<Scored> = asyncComputed(() => {
    const [{ step }, viewing] = [this.progress.value, this.viewing.value];
    if (this.playing.value || step === 0) return;
    return async () => {
      await new Promise((resolve) => setTimeout(resolve, 300));
      // A slider that is still moving will ask again.
      if (viewing !== this.viewing.peek()) return this.scored.peek();
      const report = await this.ask((api) => api.evaluate(viewing));
      return report && { report, step, viewing };
    };
  });
  readonly truth = asyncComputed(() => {
    const face = this.face.value;
    return this.lesson.value && (() => this.ask((api) => api.truth(face)));
  });

  /** Whether a figure is behind its settings. In training it is always a little behind. */
  lags(figure: AsyncComputed<unknown>) {
    return figure.stale.value && !this.playing.value;
  }

  async load() {
    this.failure.value = undefined;
    this.#bridge?.close();
    this.#bridge = new Bridge(
      new Worker(new URL("./locks.worker.ts", import.meta.url), { type: "module" }),
    );
    await this.#start();
  }

  async reset() {
    this.playing.value = false;
    this.#seeds.value = record(this.#seeds.value, "Started again.", ++this.#lastSeed);
    await this.#start();
  }

  async undo() {
    this.playing.value = false;
    this.#seeds.value = undo(this.#seeds.value);
    await this.#start();
  }

  async play() {
    this.playing.value = true;
    if (this.#training) return;
    this.#training = true;
    while (this.playing.value && !this.done.value) {
      const progress = await this.ask((api) => api.train(STEPS_A_CALL));
      if (!progress) break;
      this.progress.value = progress;
    }
    this.#training = false;
    this.playing.value = false;
  }

  /** Nothing, if it fails. */
  async ask<Result>(job: Job<Result>) {
    try {
      return await this.#bridge?.call(job);
    } catch (error) {
      this.failure.value ??= causeOf(error);
      return undefined;
    }
  }

  async #start() {
    const seed = this.#seeds.value.present;
    const lesson = await this.ask((api) => requireSimd().then(() => api.start(seed)));
    batch(() => {
      this.lesson.value = lesson;
      if (lesson) this.progress.value = lesson.progress;
    });
  }

  /** Follows the plan's signals, and the training at every so many steps and at every pause. */
  #every<Result>(steps: number, plan: () => Job<Result>) {
    const stage = computed(() => {
      const { step } = this.progress.value;
      return this.lesson.value && (this.playing.value ? step - (step % steps) : step);
    });
    return asyncComputed(() => {
      const job = plan();
      return this.lesson.value && stage.value !== undefined ? () => this.ask(job) : undefined;
    });
  }
}
