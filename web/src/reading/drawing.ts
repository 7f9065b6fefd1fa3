import { batch, computed, signal } from "@preact/signals";
import type { Stroke } from "atlas-neuron";

type Point = Stroke[number];

/** Strokes, or a picture that has been prepared as a digit. */
export type Sketch = Stroke[] | Float32Array;

export interface Picture {
  file: Blob;
  digit: Float32Array;
}

/** What is on the pad: strokes in a box of 100 by 100, or a picture in their place. */
export class Drawing {
  readonly strokes = signal<Stroke[]>([]);
  readonly picture = signal<Picture>();
  /** Nothing while the pad is empty. */
  readonly sketch = computed<Sketch | undefined>(
    () => this.picture.value?.digit ?? (this.strokes.value[0] && this.strokes.value),
  );
  /** The sketch as it was when the pen last left the pad. */
  readonly finished = signal<Sketch>();

  begin(point: Point) {
    batch(() => {
      this.picture.value = undefined;
      this.strokes.value = [...this.strokes.value, [point]];
    });
  }

  extend(points: Point[]) {
    const strokes = this.strokes.value;
    this.strokes.value = [...strokes.slice(0, -1), [...(strokes.at(-1) ?? []), ...points]];
  }

  finish() {
    this.finished.value = this.sketch.value;
  }

  undo() {
    this.replace(this.strokes.value.slice(0, -1));
  }

  replace(strokes: Stroke[], picture?: Picture) {
    batch(() => {
      this.strokes.value = strokes;
      this.picture.value = picture;
      this.finish();
    });
  }
}
