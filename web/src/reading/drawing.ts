import { batch, signal } from "@preact/signals";
import type { Stroke } from "atlas-neuron";

type Point = Stroke[number];

/** What is on the pad, in a box of 100 by 100. */
export class Drawing {
  readonly strokes = signal<Stroke[]>([]);
  /** The strokes as they were when the pen last left the pad. */
  readonly finished = signal<Stroke[]>([]);

  begin(point: Point) {
    this.strokes.value = [...this.strokes.value, [point]];
  }

  extend(points: Point[]) {
    const strokes = this.strokes.value;
    this.strokes.value = [...strokes.slice(0, -1), [...(strokes.at(-1) ?? []), ...points]];
  }

  finish() {
    this.finished.value = this.strokes.value;
  }

  undo() {
    this.replace(this.strokes.value.slice(0, -1));
  }

  replace(strokes: Stroke[]) {
    batch(() => {
      this.strokes.value = strokes;
      this.finish();
    });
  }
}
