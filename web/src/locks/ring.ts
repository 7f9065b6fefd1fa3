import { batch, computed, effect, signal } from "@preact/signals";
import type { Angles } from "atlas-neuron/locks";
import { asyncComputed } from "../bridge/async-computed";
import { prefersStillness } from "../ui/motion";
import type { Trainer } from "./trainer";

export const ITERATIONS = 150;
const FRAME_MS = 25;

export const STARTS = {
  "Anti-symmetric": [90, 180, 270],
  Collapsed: [0, 0, 0],
  "Tri-fold": [60, 180, 300],
} as const satisfies Record<string, Angles>;

/** The toy lock: the core runs it at once, and this plays the run back. */
export class Ring {
  readonly start = signal<Angles>(STARTS["Anti-symmetric"]);
  readonly target = signal(90);
  readonly held = signal(false);
  readonly iteration = signal(0);
  readonly run;
  /** Where to draw the parts. A part leaves the plane, so it keeps the side that it began on. */
  readonly shown;

  constructor(trainer: Trainer) {
    this.run = asyncComputed(() => {
      if (this.held.value || !trainer.lesson.value) return;
      const options = {
        start: this.start.value,
        target: this.target.value,
        iterations: ITERATIONS + 1,
      };
      return () => trainer.ask((api) => api.runLock(options));
    });
    this.shown = computed(() => {
      const angles = this.held.value ? undefined : this.run.value?.angles[this.iteration.value];
      return this.start.value.map((from, part) => {
        const angle = angles?.[part];
        return angle === undefined ? from : from > 180 ? 360 - angle : angle;
      });
    });
    effect(() => {
      this.iteration.value = this.run.value && prefersStillness() ? ITERATIONS : 0;
      if (!this.run.value) return;
      const timer = setInterval(() => {
        if (this.iteration.value < ITERATIONS) this.iteration.value += 1;
        else clearInterval(timer);
      }, FRAME_MS);
      return () => clearInterval(timer);
    });
  }

  /** The other parts start from where they stand. */
  grab() {
    const [a = 0, b = 0, c = 0] = this.shown.value.map(Math.round);
    batch(() => {
      this.start.value = [a, b, c];
      this.held.value = true;
    });
  }

  move(part: number, degrees: number) {
    const start: [number, number, number] = [...this.start.value];
    start[part] = (Math.round(degrees) + 360) % 360;
    this.start.value = start;
  }
}
