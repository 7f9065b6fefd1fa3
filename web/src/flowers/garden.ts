import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { follow } from "../bridge/follow";
import { type Flower, type PagePortrait, PETALS } from "../bridge/portrait";
import { putBack } from "../noise/put-back";
import type { Race } from "../race/race";
import type { Reader } from "../reading/reader";

/** A page of either neuron. */
export interface Bed extends PagePortrait {
  name: string;
  /** Tells it from the page of the same name in another run. */
  neuron: object;
  world?: number;
  /** An image of this page, with its pixels where the eye expects them. */
  show: (image: Float32Array) => Float32Array;
  flower: (label: string, amounts: number[]) => Promise<Flower | undefined>;
}

interface Pull {
  neuron?: object;
  bed?: string;
  label?: string;
  amounts: number[];
}

const AT_REST: number[] = Array(PETALS).fill(0);

function bedsOf(race: Race, reader: Reader): Bed[] {
  const run = race.run.value;
  const { pages, worlds } = run.history.value;
  const racing = pages.map((page, index): Bed => {
    const origins = worlds[page.world]?.origins;
    return {
      ...page,
      name: `The race, page ${index + 1}`,
      neuron: run,
      show: (image) => (origins ? putBack(image, origins) : image),
      flower: (label, amounts) => run.flower(index, label, amounts),
    };
  });
  const contents = reader.contents.value;
  if (!contents) return racing;
  const reading = contents.pages.map(
    (page, index): Bed => ({
      ...page,
      name: `The pad, page ${index + 1}`,
      neuron: contents,
      show: (image) => image,
      flower: (label, amounts) => reader.ask((it) => it.flower(index, label, amounts)),
    }),
  );
  return [...racing, ...reading];
}

/** The chart that the visitor is looking at, and how far its petals are pulled. */
export class Garden {
  readonly visible = signal(false);
  /** In standard deviations. */
  readonly amounts = computed(() => {
    const pull = this.#pull.value;
    const { neuron, name } = this.bed.value ?? {};
    const isHere =
      pull?.neuron === neuron && pull?.bed === name && pull?.label === this.label.value;
    return pull && isHere ? pull.amounts : AT_REST;
  });
  readonly beds: ReadonlySignal<Bed[]>;
  readonly bed: ReadonlySignal<Bed | undefined>;
  readonly label: ReadonlySignal<string | undefined>;
  readonly flower: ReadonlySignal<Flower | undefined>;
  /** It belongs to one chart, because a page or a class may go without the visitor choosing. */
  readonly #pull = signal<Pull>();
  readonly #chosenBed = signal<string>();
  readonly #chosenLabel = signal("3");

  constructor(race: Race, reader: Reader) {
    this.beds = computed(() => bedsOf(race, reader));
    // Until the visitor chooses, the page that is learning.
    this.bed = computed(
      () =>
        this.beds.value.find(({ name }) => name === this.#chosenBed.value) ??
        this.beds.value[race.run.value.history.value.batches.at(-1)?.page ?? 0],
    );
    this.label = computed(() => {
      const labels = this.bed.value?.classes.map(({ label }) => label);
      return labels?.find((label) => label === this.#chosenLabel.value) ?? labels?.[0];
    });
    this.flower = follow(() => {
      // Out of sight, it keeps what it last showed and leaves the workers alone.
      if (!this.visible.value) return async () => this.flower?.peek();
      const [bed, label, amounts] = [this.bed.value, this.label.value, this.amounts.value];
      if (!bed || label === undefined) return undefined;
      return async () => {
        const flower = await bed.flower(label, amounts);
        if (!flower) return undefined;
        const directions = flower.directions.map(bed.show);
        return { ...flower, directions, image: bed.show(flower.image) };
      };
    });
  }

  choose({ bed, label }: { bed?: string; label?: string }) {
    batch(() => {
      if (bed !== undefined) this.#chosenBed.value = bed;
      if (label !== undefined) this.#chosenLabel.value = label;
      this.rest();
    });
  }

  pull(petal: number, amount: number) {
    batch(() => {
      // A fork must not swap the flower under the visitor's hand.
      this.#chosenBed.value = this.bed.value?.name;
      const { neuron, name } = this.bed.value ?? {};
      const amounts = this.amounts.value.with(petal, amount);
      this.#pull.value = { neuron, bed: name, label: this.label.value, amounts };
    });
  }

  rest() {
    this.#pull.value = undefined;
  }
}
