import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { proxy } from "comlink";
import { asyncComputed } from "../../bridge/async-computed";
import { Bridge } from "../../bridge/bridge";
import { causeOf } from "../../bridge/cause";
import type { Classifier } from "../learning/classifier";
import type { PileApi, Question } from "../learning/pile.worker";
import type { Reading } from "../learning/survey";
import { pause } from "../pause";
import { familiarShareOf, type Id, type Project, precisionOf } from "../project/project";
import type { ProjectStore } from "../project/storage";

/** Few enough that posting them never holds up the page. */
const EXAMPLES_A_MESSAGE = 250;
/** While a pile is being read, that gets this many times as long as the surveys between. */
const READING_TO_SURVEYING = 4;

/** A survey takes a core for seconds. Unless a round is due, it waits for this pause in the labels. */
const PAUSE_MS = 1500;

export interface Survey {
  /** Of the items that are read and not labelled. */
  readings: Map<Id, Reading>;
  /** Items in a language that the model does not know. */
  foreign: Set<Id>;
}

/** Who asks the visitor about the items. */
export interface Asker {
  /** Nothing while it has enough to ask. Otherwise the items that it does not want. */
  notToPick(): Set<Id> | undefined;
  addRound(round: Id[]): void;
}

/** The page's end of the pile's worker. It keeps a survey of the pile in step with the lessons. */
export class Surveyor {
  readonly survey;
  /** Examples that the model has yet to read. */
  readonly waiting = signal(0);
  /** Why the model could not read an item, by its id. */
  readonly unreadable = signal(new Map<Id, string>());
  readonly failure = signal<string>();
  readonly #projectStore: ProjectStore;
  readonly #project: ReadonlySignal<Project>;
  readonly #asker: Asker;
  /** It works only while someone is looking, or waits for its answers. */
  readonly #users = signal(0);
  readonly #again = signal(0);
  #worker?: { bridge: Bridge<PileApi>; embedder: string; sent: Set<Id> };
  #nextSurveyAt = 0;
  #surveyed?: Question["classes"];

  constructor(
    store: ProjectStore,
    project: ReadonlySignal<Project>,
    classifier: Classifier,
    asker: Asker,
  ) {
    this.#projectStore = store;
    this.#project = project;
    this.#asker = asker;
    const wanted = computed(() => this.#users.value > 0);
    const history = computed(() => project.value.history);
    this.survey = asyncComputed<Survey>(() => {
      const { classes, pile } = history.value.present;
      // Once the classifier is ready the model is on this device, and is not downloaded twice.
      if (!pile || !classifier.ready.value || !wanted.value || this.failure.value) return;
      void [store.arrivals.value, this.#again.value];
      const precision = precisionOf(project.peek());
      const familiarShare = familiarShareOf(project.peek());
      const embedder = classifier.embedder.value;
      return () =>
        this.#advance(embedder, { classes, items: pile.items, precision, familiarShare }).catch(
          (error: unknown) => {
            this.#endWorker();
            this.failure.value = causeOf(error);
            return undefined;
          },
        );
    });
  }

  /** Keeps it working until the function that this returns is called. */
  use() {
    this.#users.value++;
    return () => {
      this.#users.value--;
    };
  }

  refresh() {
    this.#nextSurveyAt = 0;
    this.#again.value = this.#again.peek() + 1;
  }

  close() {
    this.#users.value = 0;
    this.#endWorker();
  }

  #endWorker() {
    this.#worker?.bridge.close();
    this.#worker = undefined;
  }

  async #workerFor(embedder: string) {
    if (this.#worker?.embedder === embedder) return this.#worker;
    this.#endWorker();
    const bridge = new Bridge<PileApi>(
      new Worker(new URL("../learning/pile.worker.ts", import.meta.url), { type: "module" }),
    );
    const worker = { bridge, embedder, sent: new Set<Id>() };
    this.#worker = worker;
    await bridge.call((api) => api.open(this.#project.peek().kind, embedder));
    return worker;
  }

  async #isOvertaken({ classes }: Question) {
    const onlyLessons =
      this.survey.peek() && this.waiting.peek() === 0 && classes !== this.#surveyed;
    if (!onlyLessons || this.#asker.notToPick()) return false;
    await pause(PAUSE_MS);
    return classes !== this.#project.peek().history.present.classes;
  }

  async #advance(embedder: string, question: Question): Promise<Survey | undefined> {
    const { bridge, sent } = await this.#workerFor(embedder);
    if (await this.#isOvertaken(question)) return this.survey.peek();
    const { examples, missing } = this.#projectStore;
    const wanted = [
      ...new Set([...question.classes.flatMap((it) => it.examples), ...question.items]),
    ];
    const unsent = wanted.filter((id) => !sent.has(id) && !missing.has(id));
    const fresh = unsent.flatMap((id) => examples.get(id) ?? []).slice(0, EXAMPLES_A_MESSAGE);
    for (const { id } of fresh) sent.add(id);
    const { failures, waiting } = await bridge.call((api) => api.embed(wanted, fresh));
    if (failures.length > 0)
      this.unreadable.value = new Map([...this.unreadable.value, ...failures]);
    const left = waiting + unsent.length - fresh.length;
    const start = performance.now();
    let survey = this.survey.peek();
    if (left === 0 || start >= this.#nextSurveyAt) {
      const notToPick = this.#asker.notToPick();
      const onRound = proxy((round: Id[]) => this.#asker.addRound(round));
      survey = await bridge.call((api) => api.survey({ ...question, notToPick }, onRound));
      this.#surveyed = question.classes;
      this.#nextSurveyAt = start + (1 + READING_TO_SURVEYING) * (performance.now() - start);
    }
    this.waiting.value = left;
    // The others are still on their way from storage, and their arrival is announced.
    if (waiting > 0 || (fresh.length > 0 && left > 0)) this.#again.value++;
    return survey;
  }
}
