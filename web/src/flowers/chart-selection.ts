import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { asyncComputed } from "../bridge/async-computed";
import { type Flower, type PageSummary, PETALS } from "../bridge/page-summary";
import { putBack } from "../noise/put-back";
import type { Race } from "../race/race";
import type { Reader } from "../reading/reader";

/** A page of either neuron. */
export interface ShownPage extends PageSummary {
  name: string;
  /** Distinguishes it from the page of the same name in another run. */
  neuron: object;
  world?: number;
  /** An image of this page, with its pixels where the eye expects them. */
  show: (image: Float32Array) => Float32Array;
  flower: (label: string, amounts: number[]) => Promise<Flower | undefined>;
}

interface Pull {
  neuron?: object;
  page?: string;
  label?: string;
  amounts: number[];
}

const AT_REST: number[] = Array(PETALS).fill(0);

function pagesOf(race: Race, reader: Reader): ShownPage[] {
  const run = race.run.value;
  const { pages, worlds } = run.history.value;
  const racing = pages.map((summary, index): ShownPage => {
    const origins = worlds[summary.world]?.origins;
    return {
      ...summary,
      name: `The race, page ${index + 1}`,
      neuron: run,
      show: (image) => (origins ? putBack(image, origins) : image),
      flower: (label, amounts) => run.flower(index, label, amounts),
    };
  });
  const contents = reader.contents.value;
  if (!contents) return racing;
  const reading = contents.pages.map(
    (summary, index): ShownPage => ({
      ...summary,
      name: `The pad, page ${index + 1}`,
      neuron: contents,
      show: (image) => image,
      flower: (label, amounts) => reader.ask((it) => it.flower(index, label, amounts)),
    }),
  );
  return [...racing, ...reading];
}

/** The chart that the visitor is looking at, and how far its petals are pulled. */
export class ChartSelection {
  readonly visible = signal(false);
  /** In standard deviations. */
  readonly amounts = computed(() => {
    const pull = this.#pull.value;
    const { neuron, name } = this.page.value ?? {};
    const isHere =
      pull?.neuron === neuron && pull?.page === name && pull?.label === this.label.value;
    return pull && isHere ? pull.amounts : AT_REST;
  });
  readonly pages: ReadonlySignal<ShownPage[]>;
  readonly page: ReadonlySignal<ShownPage | undefined>;
  readonly label: ReadonlySignal<string | undefined>;
  readonly flower: ReadonlySignal<Flower | undefined>;
  /** Names its chart, because the selection also changes when a page or a class is removed. */
  readonly #pull = signal<Pull>();
  readonly #chosenPage = signal<string>();
  readonly #chosenLabel = signal("3");

  constructor(race: Race, reader: Reader) {
    this.pages = computed(() => pagesOf(race, reader));
    // Until the visitor chooses, the page that is learning.
    this.page = computed(
      () =>
        this.pages.value.find(({ name }) => name === this.#chosenPage.value) ??
        this.pages.value[race.run.value.history.value.batches.at(-1)?.page ?? 0],
    );
    this.label = computed(() => {
      const labels = this.page.value?.classes.map(({ label }) => label);
      return labels?.find((label) => label === this.#chosenLabel.value) ?? labels?.[0];
    });
    this.flower = asyncComputed(() => {
      // Off screen, it keeps its last value and makes no calls to the workers.
      if (!this.visible.value) return async () => this.flower?.peek();
      const [page, label, amounts] = [this.page.value, this.label.value, this.amounts.value];
      if (!page || label === undefined) return undefined;
      return async () => {
        const flower = await page.flower(label, amounts);
        if (!flower) return undefined;
        const directions = flower.directions.map(page.show);
        return { ...flower, directions, image: page.show(flower.image) };
      };
    });
  }

  choose({ page, label }: { page?: string; label?: string }) {
    batch(() => {
      if (page !== undefined) this.#chosenPage.value = page;
      if (label !== undefined) this.#chosenLabel.value = label;
      this.rest();
    });
  }

  pull(petal: number, amount: number) {
    batch(() => {
      // Pins the page, so that a fork cannot change the chart during a drag.
      this.#chosenPage.value = this.page.value?.name;
      const { neuron, name } = this.page.value ?? {};
      const amounts = this.amounts.value.with(petal, amount);
      this.#pull.value = { neuron, page: name, label: this.label.value, amounts };
    });
  }

  rest() {
    this.#pull.value = undefined;
  }
}
