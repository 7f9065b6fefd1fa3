import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { proxy, type Remote } from "comlink";
import { asyncComputed } from "../bridge/async-computed";
import { Bridge, requireSimd } from "../bridge/bridge";
import { causeOf } from "../bridge/cause";
import { askToPersist } from "../offline/persist";
import type { Contents } from "../pad-lessons/pad-neuron";
import { database } from "../pad-lessons/storage";
import type { Drawing } from "./drawing";
import type { ReaderApi } from "./reader.worker";
import type { Reading } from "./reasons";

type Call<Result> = (neuron: Remote<ReaderApi>) => Promise<Result>;

const UNSAVED = {
  full: "This browser’s storage is full.",
  refused: "This browser refuses to store anything.",
};

/** The pad's neuron in its worker, and its answer to whatever is on the pad. */
export class Reader {
  readonly drawing: Drawing;
  readonly loading = signal<{ loaded: number } | { failure: string }>({ loaded: 0 });
  /** Nothing until the neuron has loaded, and a new value whenever it has changed. */
  readonly contents = signal<Contents>();
  readonly ready = computed(() => this.contents.value !== undefined);
  readonly reading: ReadonlySignal<Reading | undefined>;
  /** The latest thing to go wrong after loading. */
  readonly problem = signal<{ what: string; cause: string }>();
  #bridge?: Bridge<ReaderApi>;

  constructor(drawing: Drawing) {
    this.drawing = drawing;
    this.reading = asyncComputed(() => {
      const sketch = drawing.sketch.value;
      if (!this.contents.value || !sketch) return undefined;
      return () => this.ask((neuron) => neuron.read(sketch));
    });
    database.watch(() => this.ready.value && this.#catchUp());
    void this.load();
  }

  /** Every try gets a new worker, because a browser remembers that a module failed to load. */
  async load() {
    this.#bridge?.close();
    this.loading.value = { loaded: 0 };
    const onProgress = proxy((loaded: number) => {
      // Progress has a channel of its own, so it may arrive after a failure.
      if ("loaded" in this.loading.value) this.loading.value = { loaded };
    });
    try {
      await requireSimd();
      this.#bridge = new Bridge(
        new Worker(new URL("./reader.worker.ts", import.meta.url), { type: "module" }),
      );
      const untaught = await this.call((neuron) => neuron.load(document.baseURI, onProgress));
      await this.#catchUp();
      this.contents.value ??= untaught;
    } catch (error) {
      this.loading.value = { failure: causeOf(error) };
    }
  }

  async call<Result>(use: Call<Result>): Promise<Result> {
    if (!this.#bridge) throw new Error("the neuron has not been loaded");
    return this.#bridge.call(use);
  }

  /** As `call`, but a failure goes to `problem` and the caller gets nothing. */
  async ask<Result>(use: Call<Result>, what = "The neuron could not answer.", comfort = "") {
    try {
      return await this.call(use);
    } catch (error) {
      this.problem.value = { what, cause: causeOf(error) + comfort };
      return undefined;
    }
  }

  /** Changes the neuron, here and in every other tab, and says whether that worked. */
  async change(use: Call<Contents>, what = "That did not work."): Promise<boolean> {
    const contents = await this.ask(use, what, " Nothing has changed.");
    if (!contents) return false;
    batch(() => {
      this.contents.value = contents;
      this.problem.value = contents.unsaved && {
        what: UNSAVED[contents.unsaved],
        cause: "Your lessons work until you leave. Download the neuron to keep them.",
      };
    });
    if (!contents.untouched) askToPersist();
    return true;
  }

  /** Teaches what is on the pad. */
  async teach(label: string): Promise<boolean> {
    const sketch = this.drawing.sketch.value;
    if (!sketch) return false;
    return this.change((neuron) => neuron.teach(label, sketch), "That could not be learned.");
  }

  async #catchUp() {
    const what = "Your lessons are still stored, but could not be loaded.";
    const contents = await this.ask((neuron) => neuron.catchUp(), what);
    if (contents) this.contents.value = contents;
  }
}
