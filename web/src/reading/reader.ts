import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { proxy, type Remote } from "comlink";
import { Bridge, causeOf } from "../bridge/bridge";
import { follow } from "../bridge/follow";
import type { Drawing } from "./drawing";
import type { ReaderApi, Reading } from "./reader.worker";

export type Status =
  | { is: "loading"; loaded: number }
  | { is: "ready"; labels: string[] }
  | { is: "failed"; cause: string };

/** The pretrained neuron in its worker, and its answer to whatever is on the pad. */
export class Reader {
  readonly status = signal<Status>({ is: "loading", loaded: 0 });
  readonly ready = computed(() => this.status.value.is === "ready");
  readonly labels = computed(() => {
    const status = this.status.value;
    return status.is === "ready" ? status.labels : [];
  });
  readonly reading: ReadonlySignal<Reading | undefined>;
  #bridge?: Bridge<ReaderApi>;

  constructor(drawing: Drawing) {
    this.reading = follow(() => {
      const strokes = drawing.strokes.value;
      if (!this.ready.value || strokes.length === 0) return undefined;
      return () => this.ask((neuron) => neuron.read(strokes));
    });
    void this.load();
  }

  /** Every try gets a new worker, because a browser remembers that a module failed to load. */
  async load() {
    this.#bridge?.close();
    this.#bridge = new Bridge(
      new Worker(new URL("./reader.worker.ts", import.meta.url), { type: "module" }),
    );
    this.status.value = { is: "loading", loaded: 0 };
    const onProgress = proxy((loaded: number) => {
      // Progress has a channel of its own, so it may arrive after the result.
      if (this.status.value.is === "loading") this.status.value = { is: "loading", loaded };
    });
    const labels = await this.ask((neuron) => neuron.load(onProgress));
    if (!labels) return;
    labels.sort(new Intl.Collator("en", { numeric: true }).compare);
    this.status.value = { is: "ready", labels };
  }

  /** Calls the worker. A failure goes to `status`, and the caller gets nothing. */
  async ask<Result>(use: (neuron: Remote<ReaderApi>) => Promise<Result>) {
    try {
      return await this.#bridge?.call(use);
    } catch (error) {
      this.status.value = { is: "failed", cause: causeOf(error) };
      return undefined;
    }
  }
}
