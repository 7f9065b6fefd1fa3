import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { asyncComputed } from "../bridge/async-computed";
import { causeOf } from "../bridge/cause";
import { type App, addressOf } from "./app";
import type { Found, Offered } from "./files/gather";
import { isSound } from "./files/wav";
import { withFiles } from "./files/with-files";
import { Importer } from "./importer";
import { Classifier } from "./learning/classifier";
import type { Verdict } from "./learning/classifier.worker";
import { Reviewer } from "./learning/reviewer";
import { Labelling } from "./pile/labelling";
import type { Change } from "./project/edits";
import {
  type Class,
  type Example,
  exampleOf,
  type Id,
  type Kind,
  newId,
  type Project,
} from "./project/project";

/** A sound that is given to one class may be a take with several repeats. */
async function cutAtPauses(found: Found): Promise<Found[]> {
  const { content, name, burst } = found.example ?? {};
  if (!isSound(content)) return [found];
  const repeats = await withFiles((api) => api.repeatsIn(content));
  if (repeats.length === 0) return [{ path: found.path, flaw: "it is silent" }];
  if (repeats.length === 1) return [found];
  return repeats.map((repeat) => ({ ...found, example: exampleOf(repeat, { name, burst }) }));
}

/** The open project: its classes, the input that is being tried, and the neuron's answer to it. */
export class Editor {
  readonly app: App;
  readonly kind: Kind;
  readonly project: ReadonlySignal<Project>;
  readonly classes: ReadonlySignal<Class[]>;
  readonly classifier: Classifier;
  readonly reviewer: Reviewer;
  readonly labelling: Labelling;
  readonly trial = signal<Example>();
  readonly verdict;
  /** The trial as it was when it was last taught. */
  readonly taught = signal<Example>();
  readonly #jobs = new Set<Promise<unknown>>();
  readonly #stops: (() => void)[];

  constructor(app: App, opened: Project) {
    const { projectStore } = app;
    this.app = app;
    this.kind = opened.kind;
    this.project = computed(() => projectStore.find(opened.id) ?? opened);
    this.classes = computed(() => this.project.value.history.present.classes);
    this.classifier = new Classifier(projectStore, this.project);
    this.reviewer = new Reviewer(this.project, this.classifier, projectStore);
    this.labelling = new Labelling(this);
    const load = (ids: Id[] = []) => void projectStore.load(ids);
    this.#stops = [
      effect(() => load(this.classes.value.flatMap(({ examples }) => examples))),
      effect(() => load(this.labelling.pile.value?.items)),
      this.classifier.embedder.subscribe(() => void this.classifier.start()),
    ];
    this.verdict = asyncComputed(() => {
      const trial = this.classifier.lesson.value && this.trial.value;
      return trial && (() => this.#answer(trial));
    });
  }

  /** The model stays until this job is done, even if the visitor leaves the project. */
  outlasting(job: Promise<void>) {
    this.#jobs.add(job);
    return job.finally(() => this.#jobs.delete(job));
  }

  async close() {
    this.reviewer.close();
    await Promise.allSettled(this.#jobs);
    this.labelling.close();
    for (const stop of this.#stops) stop();
    this.classifier.close();
  }

  edit(change: Change) {
    this.app.projectStore.edit(this.project.value, change);
  }

  classOf(id: Id) {
    return this.classes.value.find((it) => it.id === id);
  }

  addClass(name: string) {
    if (this.isFree(name)) this.#accepted(this.app.add(this.project.value, [], newId(), [name]));
  }

  /** Whether no class has this name. If one has, it tells the visitor. */
  isFree(name: string) {
    const taken = this.classes.value.some((it) => it.name === name);
    if (taken) this.app.report({ what: `There is a class “${name}” already.` });
    return !taken;
  }

  #accepted(refusal?: string) {
    if (refusal) this.app.report({ what: `${refusal} So that was not added.` });
    return !refusal;
  }

  /** An example that is in another class is moved. */
  teach(label: string, examples: Example[], batch = newId()) {
    const found = examples.map((example) => ({ example, label }));
    return this.#accepted(this.app.add(this.project.value, found, batch));
  }

  /** What is in the project already is moved, or the two would contradict each other. */
  async teachTrial(label: string) {
    const trial = this.trial.value;
    if (!trial) return;
    // Strokes that are drawn anew are a new drawing.
    const twins = Array.isArray(trial.content)
      ? []
      : await (await this.app.taughtCopies(this.project.value, true)).of(trial);
    const examples = new Set(twins.length > 0 ? twins : [trial]);
    if (this.teach(label, [...examples])) this.taught.value = trial;
  }

  /** False if they were refused. */
  async addSentences(label: string, sentences: string[]) {
    const importer = new Importer(this.app, this.project.value);
    const found = sentences.map((text) => ({ path: text, example: exampleOf(text), label }));
    const accepted = this.#accepted(await importer.take(found));
    importer.report();
    return accepted;
  }

  /**
   * Adds files to one class, or else to those that they name. If none names a class, a lone example
   * is tried, and more become the pile.
   */
  async addFiles(offered: Offered[] | Promise<Offered[]>, into?: Id) {
    const { app, kind } = this;
    const importer = new Importer(app, this.project.value);
    const reading = { what: "Reading the files", kind, withClasses: into === undefined };
    const gathered = await app.gather(reading, offered, async (found) => {
      if (into === undefined) return importer.take(found);
      const examples = (await Promise.all(found.map(cutAtPauses))).flat();
      const label = this.classOf(into)?.name;
      if (label === undefined) return "Their class was removed.";
      return importer.take(examples.map((it) => ({ ...it, label })));
    });
    const { unlabelled } = importer;
    if (gathered && into === undefined && !importer.labelled) {
      // After a file that could not be read, the last answer must not pass for its answer.
      if (unlabelled.length < 2) this.trial.value = unlabelled.pop()?.example;
      else if (kind !== "drawings" && !this.labelling.pile.value) {
        await importer.pileUp(gathered);
        if (location.hash === addressOf(this.project.value)) app.showPile(this.project.value);
      }
    }
    importer.report();
  }

  /** It takes the place of any other, which Undo brings back. */
  async openPile(offered: Offered[] | Promise<Offered[]>) {
    const importer = new Importer(this.app, this.project.value);
    const reading = { what: "Reading the pile", kind: this.kind, withClasses: false };
    const gathered = await this.app.gather(reading, offered, (found) =>
      importer.take(found.map((it) => ({ ...it, label: undefined }))),
    );
    if (gathered && importer.unlabelled.length > 0) await importer.pileUp(gathered);
    importer.report();
  }

  async #answer(trial: Example): Promise<Verdict | { cause: string } | undefined> {
    try {
      return await this.classifier.call((api) => api.answer(trial, true));
    } catch (error) {
      return this.classifier.ready.value ? { cause: causeOf(error) } : undefined;
    }
  }
}
