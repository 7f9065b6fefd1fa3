import type { Neuron } from "atlas-neuron";
import { byName, type PageSummary, summarisePage } from "../bridge/page-summary";
import { type History, type Moves, movesOf, startHistory } from "../history/history";
import type { Edit } from "./edits";
import { BLANK, isBlank, type Lesson, type LessonSet } from "./lesson-set";
import { amend, learnLessons, loadBase, pagesInUse } from "./rebuild";
import type { Revision, Store } from "./storage";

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

const isFull = (error: unknown) =>
  error instanceof DOMException && error.name === "QuotaExceededError";

/**
 * The pad's neuron, kept in step with the stored lesson set. Each change builds a new neuron beside
 * the old one, so a change that fails leaves both the neuron and the lesson set as they were.
 */
export class PadNeuron {
  neuron: Neuron;
  contents: Contents;
  readonly #pretrained: Neuron;
  readonly #store: Store;
  #opened?: { id: string; neuron: Neuron };
  #stored: Revision = { revision: 0, history: startHistory(BLANK) };
  /** Edits that storage has refused so far. They are tried again with each later one. */
  #unsaved: Edit[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(pretrained: Neuron, store: Store) {
    this.#pretrained = pretrained;
    this.#store = store;
    this.neuron = amend(pretrained, []);
    this.contents = describe(pretrained, untaught(pretrained, []), this.#stored.history);
  }

  /** Catches up with storage, and makes the edit if there is one. Calls take turns. */
  change(edit?: Edit): Promise<Contents> {
    const turn = this.#queue.then(async () => {
      const edits = edit ? [...this.#unsaved, edit] : this.#unsaved;
      while (!(await this.#attempt(edits)));
      return this.contents;
    });
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  /** False if another tab wrote in the meantime. */
  async #attempt(edits: Edit[]): Promise<boolean> {
    // Storage that cannot be read cannot be written either, and that is reported.
    const read = await this.#store.read().catch(() => this.#stored);
    // This tab's copy of the same revision may have a history that storage had no room for.
    if (read.revision !== this.#stored.revision) this.#stored = read;
    let { history } = this.#stored;
    for (const edit of edits) history = await edit(history, (of) => this.#outlineOf(of));

    let spare = await this.#baseOf(history.present);
    try {
      const base = untaught(spare, history.present.lessons);
      await learnLessons(spare, history.present.lessons);
      const contents = describe(spare, base, history);
      const outcome = history === this.#stored.history ? "stored" : await this.#save(history);
      if (outcome === "overtaken") return false;
      this.#unsaved = outcome === "stored" ? [] : edits;
      this.contents = outcome === "stored" ? contents : { ...contents, unsaved: outcome };
      [this.neuron, spare] = [spare, this.neuron];
      return true;
    } finally {
      spare.dispose();
    }
  }

  /** If storage is full it saves without the history, so that deleting lessons frees space. */
  async #save(history: History<LessonSet>) {
    const revision = this.#stored.revision + 1;
    for (const kept of [history, startHistory(history.present)]) {
      try {
        if (!(await this.#store.write({ revision, history: kept }))) return "overtaken";
        this.#stored = { revision, history };
        return "stored";
      } catch (error) {
        if (!isFull(error)) return "refused";
      }
    }
    return "full";
  }

  async #outlineOf(lessonSet: LessonSet) {
    const base = await this.#baseOf(lessonSet);
    const outline = { labels: base.labels, pages: pagesInUse(base) };
    base.dispose();
    return outline;
  }

  /** A copy of the neuron under the lessons, for the caller to dispose of. */
  async #baseOf({ file, amendments = [] }: LessonSet): Promise<Neuron> {
    if (file && this.#opened?.id !== file.id) {
      const neuron = await loadBase(file.bytes);
      this.#opened?.neuron.dispose();
      this.#opened = { id: file.id, neuron };
    }
    return amend((file && this.#opened?.neuron) ?? this.#pretrained, amendments);
  }
}
