import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { asyncComputed } from "../bridge/async-computed";
import { causeOf } from "../bridge/cause";
import { type App, splitLabelled } from "./app";
import type { Found, Offered } from "./files/gather";
import { Classifier } from "./learning/classifier";
import type { Verdict } from "./learning/classifier.worker";
import { Reviewer } from "./learning/reviewer";
import type { Change } from "./project/edits";
import {
  type Class,
  type Example,
  type Id,
  type Kind,
  newId,
  type Project,
} from "./project/project";

/** The open project: its classes, the input that is being tried, and the neuron's answer to it. */
export class Editor {
  readonly app: App;
  readonly kind: Kind;
  readonly project: ReadonlySignal<Project>;
  readonly classes: ReadonlySignal<Class[]>;
  readonly classifier: Classifier;
  readonly reviewer: Reviewer;
  readonly trial = signal<Example>();
  readonly verdict;
  /** The trial as it was when it was last taught. */
  readonly taught = signal<Example>();
  readonly #stopLoading: () => void;
  readonly #stopStarting: () => void;

  constructor(app: App, opened: Project) {
    const { projectStore } = app;
    this.app = app;
    this.kind = opened.kind;
    this.project = computed(() => projectStore.find(opened.id) ?? opened);
    this.classes = computed(() => this.project.value.history.present.classes);
    this.classifier = new Classifier(projectStore, this.project);
    this.reviewer = new Reviewer(this.kind, this.classifier, projectStore);
    this.#stopLoading = effect(() => {
      void projectStore.load(this.classes.value.flatMap(({ examples }) => examples));
    });
    this.verdict = asyncComputed(() => {
      const trial = this.classifier.lesson.value && this.trial.value;
      return trial && (() => this.#answer(trial));
    });
    this.#stopStarting = this.classifier.embedder.subscribe(() => void this.classifier.start());
  }

  close() {
    this.#stopLoading();
    this.#stopStarting();
    this.classifier.close();
    this.reviewer.close();
  }

  edit(change: Change) {
    this.app.projectStore.edit(this.project.value, change);
  }

  classOf(id: Id) {
    return this.classes.value.find((it) => it.id === id);
  }

  addClass(name: string) {
    if (this.isFree(name)) this.app.teach(this.project.value, [], newId(), [name]);
  }

  /** Whether no class has this name. If one has, it tells the visitor. */
  isFree(name: string) {
    const taken = this.classes.value.some((it) => it.name === name);
    if (taken) this.app.report({ what: `There is a class “${name}” already.` });
    return !taken;
  }

  teach(label: string, examples: Example[], batch = newId()) {
    return this.app.teach(
      this.project.value,
      examples.map((example) => ({ example, label })),
      batch,
    );
  }

  /** A sentence that is in the project already is moved, or the two would contradict each other. */
  teachTrial(label: string) {
    const trial = this.trial.value;
    if (!trial) return;
    const twin = this.classes.value
      .flatMap(({ examples }) => examples.map((id) => this.app.projectStore.examples.get(id)))
      .find((example) => example?.content === trial.content);
    if (this.teach(label, [twin ?? trial])) this.taught.value = trial;
  }

  /** Adds files to one class, or else to those that they name. A lone one without a class is tried. */
  async addFiles(offered: Offered[] | Promise<Offered[]>, into?: Id) {
    const [batch, unlabelled] = [newId(), [] as Found[]];
    const label = into === undefined ? undefined : this.classOf(into)?.name;
    await this.app.gather("Reading the files", offered, this.kind, (found) => {
      const name = (into !== undefined && this.classOf(into)?.name) || label;
      const labelled = splitLabelled(
        found.map((it) => ({ ...it, label: name ?? it.label })),
        unlabelled,
      );
      return labelled.length === 0 || this.app.teach(this.project.value, labelled, batch);
    });
    if (unlabelled.length === 1) this.trial.value = unlabelled[0]?.example;
    else this.app.reportUnlabelled(unlabelled);
  }

  async #answer(trial: Example): Promise<Verdict | { cause: string } | undefined> {
    try {
      return await this.classifier.call((api) => api.answer(trial, true));
    } catch (error) {
      return this.classifier.ready.value ? { cause: causeOf(error) } : undefined;
    }
  }
}
