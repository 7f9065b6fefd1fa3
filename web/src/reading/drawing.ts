import { batch, computed, signal } from "@preact/signals";
import type { Stroke } from "atlas-neuron";
import { record, startHistory, undo } from "../history/history";

type Point = Stroke[number];

/** Strokes, or a picture that has been prepared as a digit. */
export type Sketch = Stroke[] | Float32Array;

export interface Picture {
  file: Blob;
  digit: Float32Array;
}

interface Sheet {
  strokes: Stroke[];
  picture?: Picture;
}

const EMPTY: Sheet = { strokes: [] };

/** What is on the pad: strokes in a box of 100 by 100, or a picture in their place. */
export class Drawing {
  readonly #history = signal(startHistory(EMPTY));
  readonly strokes = computed(() => this.#history.value.present.strokes);
  readonly picture = computed(() => this.#history.value.present.picture);
  readonly canUndo = computed(() => this.#history.value.past.length > 0);
  /** Nothing while the pad is empty. */
  readonly sketch = computed<Sketch | undefined>(
    () => this.picture.value?.digit ?? (this.strokes.value[0] && this.strokes.value),
  );
  /** The sketch as it was when the pen last left the pad. */
  readonly finished = signal<Sketch>();

  begin(point: Point) {
    const strokes = [...this.strokes.value, [point]];
    this.#history.value = record(this.#history.value, "Drew a stroke.", { strokes });
  }

  /** Part of the step that `begin` made. */
  extend(points: Point[]) {
    const before = this.strokes.value;
    const strokes = [...before.slice(0, -1), [...(before.at(-1) ?? []), ...points]];
    this.#history.value = { ...this.#history.value, present: { strokes } };
  }

  finish() {
    this.finished.value = this.sketch.value;
  }

  undo() {
    batch(() => {
      this.#history.value = undo(this.#history.value);
      this.finish();
    });
  }

  clear() {
    this.replace(EMPTY.strokes);
  }

  replace(strokes: Stroke[], picture?: Picture) {
    if (strokes === this.strokes.value && picture === this.picture.value) return;
    batch(() => {
      this.#history.value = record(this.#history.value, "Replaced it.", { strokes, picture });
      this.finish();
    });
  }
}
