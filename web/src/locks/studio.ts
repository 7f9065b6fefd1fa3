import { batch, computed, signal } from "@preact/signals";
import type { Progress, Viewing } from "atlas-neuron/locks";
import type { Remote } from "comlink";
import { Bridge, requireSimd } from "../bridge/bridge";
import { causeOf } from "../bridge/cause";
import { follow } from "../bridge/follow";
import type { Lesson, LocksApi } from "./locks.worker";

export const GALLERY = 8;
/** Short enough for a slider to feel alive between two calls. */
const STEPS_A_CALL = 16;

type Job<Result> = (api: Remote<LocksApi>) => Promise<Result>;

/** The machine in its worker, and what the figures ask of it. */
export class Studio {
  readonly lesson = signal<Lesson>();
  readonly failure = signal<string>();
  readonly progress = signal<Progress>({ step: 0, steps: 1 });
  readonly playing = signal(false);
  readonly face = signal(0);
  readonly viewing = signal<Viewing>({ rotate: 0, cover: 0, noise: 0 });
  readonly rounds = signal(2);
  readonly done = computed(() => this.progress.value.step === this.progress.value.steps);
  #bridge?: Bridge<LocksApi>;
  #seed = 0;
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
  readonly report = follow(() => {
    if (this.playing.value || this.progress.value.step === 0) return;
    const viewing = this.viewing.value;
    return async () => {
      await new Promise((resolve) => setTimeout(resolve, 300));
      return viewing === this.viewing.peek() ? this.ask((api) => api.evaluate(viewing)) : undefined;
    };
  });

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
    this.#seed += 1;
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
    const lesson = await this.ask((api) => requireSimd().then(() => api.start(this.#seed)));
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
    return follow(() => {
      const job = plan();
      return this.lesson.value && stage.value !== undefined ? () => this.ask(job) : undefined;
    });
  }
}
