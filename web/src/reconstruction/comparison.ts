import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Explanation } from "atlas-neuron";
import { follow } from "../bridge/follow";
import type { Drawing } from "../reading/drawing";
import type { Reader } from "../reading/reader";
import { SAMPLES } from "../reading/samples";

export type Pair = [Explanation, Explanation];

/** Stands in while the pad is empty. */
const STAND_IN = SAMPLES[4] ?? [];

/** Two classes' explanations of the latest finished drawing. */
export class Comparison {
  readonly pair: ReadonlySignal<Pair | undefined>;
  readonly isStandIn: ReadonlySignal<boolean>;
  /** The visitor's choice of classes. Each new drawing starts with its own best two. */
  readonly #labels = signal<string[]>();

  constructor(drawing: Drawing, reader: Reader) {
    this.isStandIn = computed(() => drawing.finished.value.length === 0);
    drawing.finished.subscribe(() => {
      this.#labels.value = undefined;
    });
    this.pair = follow(() => {
      if (!reader.ready.value) return undefined;
      const strokes = this.isStandIn.value ? STAND_IN : drawing.finished.value;
      const labels = this.#labels.value;
      return async () => {
        const [first, second] = (await reader.ask((it) => it.explain(strokes, labels))) ?? [];
        return first && second && ([first, second] satisfies Pair);
      };
    });
  }

  /** Choosing the class that the other side shows swaps the two. */
  choose(side: 0 | 1, label: string) {
    const shown = this.pair.value?.map((each) => each.label);
    if (!shown) return;
    this.#labels.value = shown.includes(label) ? shown.toReversed() : shown.with(side, label);
  }
}
