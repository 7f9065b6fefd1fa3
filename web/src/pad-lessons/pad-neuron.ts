import type { Neuron } from "atlas-neuron";
import { byName, type PageSummary, summarisePage } from "../bridge/page-summary";
import { type History, type Moves, movesOf } from "../history/history";
import type { Database } from "../store/database";
import { Store } from "../store/store";
import type { Edit } from "./edits";
import { isBlank, type Lesson, type LessonSet, type NeuronFile } from "./lesson-set";
import { amend, learnLessons, loadBase, pagesInUse } from "./rebuild";
import { BLANK_NOTEBOOK, type Notebook } from "./storage";

export interface TestedLesson extends Lesson {
  /** The neuron's answer to the lesson's own image. It is another class if two look alike. */
  readAs: string;
  /** For a new symbol: the class that the neuron found it a familiar case of before the lessons. */
  resembles?: string;
}

/** What the pad's neuron holds. */
export interface Contents {
  labels: string[];
  /** Those that it would have without the lessons. */
  baseLabels: string[];
  /** If there are lessons, the last is theirs. */
  pages: PageSummary[];
  lessons: TestedLesson[];
  fileName?: string;
  /** True if a class or a page under the lessons has been renamed or forgotten. */
  amended: boolean;
  /** True if it is the pretrained neuron as it came. */
  untouched: boolean;
  moves: Moves;
  /** Why the latest edits are only in this tab's memory, if they are. */
  unsaved?: "full" | "refused";
}

/** What has to be asked of a neuron before it learns the lessons. */
function untaught(base: Neuron, lessons: Lesson[]) {
  const { labels } = base;
  const resembled = ({ image, label }: Lesson) => {
    const [answer] = labels.includes(label) ? [] : base.predict(image);
    return answer?.familiar ? answer.label : undefined;
  };
  return { labels, resembles: lessons.map(resembled) };
}

function describe(
  neuron: Neuron,
  base: ReturnType<typeof untaught>,
  history: History<LessonSet>,
): Contents {
  const { lessons, file, amendments } = history.present;
  const readAs = ({ image, label }: Lesson) => neuron.predict(image)[0]?.label ?? label;
  return {
    labels: neuron.labels.sort(byName),
    baseLabels: base.labels.toSorted(byName),
    pages: Array.from({ length: pagesInUse(neuron) }, (_, page) => summarisePage(neuron, page)),
    lessons: lessons.map((it, i) => ({ ...it, readAs: readAs(it), resembles: base.resembles[i] })),
    fileName: file?.name,
    amended: amendments !== undefined,
    untouched: isBlank(history.present),
    moves: movesOf(history),
  };
}

/**
 * The pad's neuron, kept in step with the stored lesson set. Each change builds a new neuron beside
 * the old one, so a change that fails leaves both the neuron and the lesson set as they were.
 */
export class PadNeuron {
  neuron: Neuron;
  contents: Contents;
  readonly #pretrained: Neuron;
  readonly #store: Store<Notebook>;
  /** The neurons of the files in use, by the files' ids. */
  readonly #opened = new Map<string, Neuron>();
  /** What `neuron` was built from. */
  #history = BLANK_NOTEBOOK.history;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(pretrained: Neuron, database: Database<Notebook>) {
    this.#pretrained = pretrained;
    this.#store = new Store(database, { blank: BLANK_NOTEBOOK.history, shedsSteps: true });
    this.neuron = amend(pretrained, []);
    this.contents = describe(pretrained, untaught(pretrained, []), this.#history);
  }

  /** Catches up with storage, and makes the edit if there is one. Calls take turns. */
  change(edit?: Edit): Promise<Contents> {
    const turn = this.#queue.then(async () => {
      await this.#store.refresh();
      try {
        if (edit) await this.#make(edit);
        // Another tab may have written in the meantime.
        while (this.#notebook.history !== this.#history) await this.#build(this.#notebook.history);
      } finally {
        this.#closeOtherFiles();
      }
      const { unsaved, failure } = this.#store;
      const why = unsaved.value ? (failure.value?.full ? "full" : "refused") : undefined;
      if (why !== this.contents.unsaved) this.contents = { ...this.contents, unsaved: why };
      return this.contents;
    });
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  get #notebook() {
    return this.#store.find(BLANK_NOTEBOOK.id) ?? BLANK_NOTEBOOK;
  }

  async #make(edit: Edit) {
    const before = this.#notebook.history;
    const outlineOf = (lessonSet: LessonSet) => this.#outlineOf(lessonSet);
    // Some edits are the way out when the stored file no longer loads. The others fail below.
    await this.#open(before.present.file).catch(() => undefined);
    await this.#open(edit.opens);
    const after = edit(before, outlineOf);
    if (after === before) return;
    await this.#build(after);
    await this.#store.edit(BLANK_NOTEBOOK, (notebook) => {
      if (notebook.history === before) return { ...notebook, history: after };
      try {
        return { ...notebook, history: edit(notebook.history, outlineOf) };
      } catch {
        // Another tab has just replaced the class or the file that it was about.
        return notebook;
      }
    });
  }

  async #build(history: History<LessonSet>) {
    await this.#open(history.present.file);
    let spare = this.#baseOf(history.present);
    try {
      const base = untaught(spare, history.present.lessons);
      await learnLessons(spare, history.present.lessons);
      this.contents = describe(spare, base, history);
      this.#history = history;
      [this.neuron, spare] = [spare, this.neuron];
    } finally {
      spare.dispose();
    }
  }

  async #open(file?: NeuronFile) {
    if (file && !this.#opened.has(file.id)) this.#opened.set(file.id, await loadBase(file.bytes));
  }

  #closeOtherFiles() {
    for (const [id, neuron] of this.#opened) {
      if (id === this.#history.present.file?.id) continue;
      neuron.dispose();
      this.#opened.delete(id);
    }
  }

  #outlineOf(lessonSet: LessonSet) {
    const base = this.#baseOf(lessonSet);
    const outline = { labels: base.labels, pages: pagesInUse(base) };
    base.dispose();
    return outline;
  }

  /** A copy of the neuron under the lessons, for the caller to dispose of. */
  #baseOf({ file, amendments = [] }: LessonSet): Neuron {
    const neuron = file ? this.#opened.get(file.id) : this.#pretrained;
    if (!neuron) throw new Error(`${file?.name} could not be loaded`);
    return amend(neuron, amendments);
  }
}
