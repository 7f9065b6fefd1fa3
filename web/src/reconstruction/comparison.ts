import { computed, signal } from "@preact/signals";
import type { Explanation } from "atlas-neuron";
import { type AsyncComputed, asyncComputed } from "../bridge/async-computed";
import type { Reader } from "../reading/reader";
import type { Reasons } from "../reading/reasons";
import { SAMPLES } from "../reading/samples";

export type Pair = [Explanation, Explanation];

/** Stands in while the pad is empty. */
const STAND_IN = SAMPLES[4] ?? [];

/** The reasons for the answer to the latest finished drawing. */
export class Comparison {
  readonly reasons: AsyncComputed<Reasons>;
  readonly pair = computed((): Pair | undefined => {
    const [first, second] = this.reasons.value?.explanations ?? [];
    return first && second && [first, second];
  });
  /** The visitor's choice of classes. Each new drawing starts with its own best two. */
  readonly #labels = signal<string[]>();

  constructor(reader: Reader) {
    const { finished } = reader.drawing;
    finished.subscribe(() => {
      this.#labels.value = undefined;
    });
    this.reasons = asyncComputed(() => {
      if (!reader.contents.value) return undefined;
      const [sketch, labels] = [finished.value ?? STAND_IN, this.#labels.value];
      return () => reader.ask((neuron) => neuron.reasons(sketch, labels));
    });
  }

  /** Choosing the class that the other side shows swaps the two. */
  choose(side: 0 | 1, label: string) {
    const shown = this.pair.value?.map((each) => each.label);
    if (!shown) return;
    this.#labels.value = shown.includes(label) ? shown.toReversed() : shown.with(side, label);
  }
}
