import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { proxy, type Remote } from "comlink";
import { asyncComputed, upToDate } from "../../bridge/async-computed";
import { Bridge, requireSimd } from "../../bridge/bridge";
import { causeOf } from "../../bridge/cause";
import { type Class, embedderOf, familiarShareOf, type Id, type Project } from "../project/project";
import type { ProjectStore } from "../project/storage";
import type { ClassifierApi } from "./classifier.worker";

/** Few enough that posting them never holds up the page. */
const EXAMPLES_A_MESSAGE = 100;

export type Loading =
  | { state: "loading"; loaded: number; total: number }
  | { state: "ready" }
  | { state: "failed"; cause: string }
  | { state: "closed" };

/** The page's end of the worker that holds the model and the neuron, in sync with the project. */
export class Classifier {
  readonly loading = signal<Loading>({ state: "closed" });
  readonly ready = computed(() => this.loading.value.state === "ready");
  /** The classes as of the latest lesson, and how many of their examples are still to come. */
  readonly lesson;
  /** Why the model could not read an example, by its id. */
  readonly unreadable = signal(new Map<Id, string>());
  readonly embedder: ReadonlySignal<string>;
  readonly #projectStore: ProjectStore;
  readonly #project: ReadonlySignal<Project>;
  readonly #again = signal(0);
  #bridge?: Bridge<ClassifierApi>;
  #sent = new Set<Id>();
  #turn: Promise<unknown> = Promise.resolve();

  constructor(projectStore: ProjectStore, project: ReadonlySignal<Project>) {
    this.#projectStore = projectStore;
    this.#project = project;
    this.embedder = computed(() => embedderOf(project.value));
    const classes = computed(() => project.value.history.present.classes);
    const familiarShare = computed(() => familiarShareOf(project.value));
    this.lesson = asyncComputed(() => {
      if (!this.ready.value) return undefined;
      void [projectStore.arrivals.value, this.#again.value];
      const [wanted, share] = [classes.value, familiarShare.value];
      return () => this.#sync(wanted, share);
    });
  }

  async start() {
    this.close();
    this.loading.value = { state: "loading", loaded: 0, total: 0 };
    this.#sent = new Set();
    this.unreadable.value = new Map();
    const bridge = new Bridge<ClassifierApi>(
      new Worker(new URL("./classifier.worker.ts", import.meta.url), { type: "module" }),
    );
    this.#bridge = bridge;
    const onProgress = (loaded: number, total: number) => {
      if (bridge === this.#bridge && this.loading.value.state === "loading")
        this.loading.value = { state: "loading", loaded, total };
    };
    try {
      await requireSimd();
      if (bridge !== this.#bridge) return;
      await this.call((api) =>
        api.open(this.#project.value.kind, this.embedder.value, proxy(onProgress)),
      );
      this.loading.value = { state: "ready" };
    } catch (error) {
      if (bridge === this.#bridge) this.#fail(error);
    }
  }

  /** Resolves once the model is running, or has failed to. */
  started() {
    return upToDate({ stale: computed(() => this.loading.value.state === "loading") });
  }

  close() {
    this.#bridge?.close();
    this.#bridge = undefined;
    this.loading.value = { state: "closed" };
  }

  /** One call at a time, since the model cannot run twice at once. */
  call<Result>(use: (api: Remote<ClassifierApi>) => Promise<Result>): Promise<Result> {
    const bridge = this.#bridge;
    if (!bridge) return Promise.reject(new Error("the model is not loaded"));
    const done = this.#turn.then(() => bridge.call(use));
    this.#turn = done.catch(() => undefined);
    return done;
  }

  async #sync(classes: Class[], familiarShare: number) {
    const isDue = (id: Id) => !this.#sent.has(id) && !this.#projectStore.missing.has(id);
    const unsent = classes.flatMap(({ examples }) => examples.filter(isDue));
    const atHand = unsent.flatMap((id) => this.#projectStore.examples.get(id) ?? []);
    const fresh = atHand.slice(0, EXAMPLES_A_MESSAGE);
    for (const { id } of fresh) this.#sent.add(id);
    const later = unsent.length - fresh.length;
    try {
      const { failures, waiting, ...known } = await this.call((api) =>
        api.sync(classes, fresh, familiarShare, later),
      );
      if (failures.length > 0)
        this.unreadable.value = new Map([...this.unreadable.value, ...failures]);
      if (waiting > later || fresh.length < atHand.length) this.#again.value++;
      return { ...known, classes, waiting };
    } catch (error) {
      if (this.ready.value) this.#fail(error);
      return undefined;
    }
  }

  #fail(error: unknown) {
    this.close();
    this.loading.value = { state: "failed", cause: causeOf(error) };
  }
}
