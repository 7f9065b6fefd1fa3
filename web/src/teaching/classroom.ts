import type { Neuron } from "atlas-neuron";
import { byName, type PagePortrait, portray } from "../bridge/portrait";
import type { Edit } from "./edits";
import { BLANK, type Lesson, type Notebook, readNotebook, writeNotebook } from "./notebook";
import { learnLessons, loadBase } from "./rebuild";

/** What the pad's neuron holds. */
export interface Contents {
  labels: string[];
  /** If there are lessons, the last is theirs. */
  pages: PagePortrait[];
  lessons: Lesson[];
  fileName?: string;
  /** Why the latest edits are only in this tab's memory, if they are. */
  unsaved?: "full" | "refused";
}

function describe(neuron: Neuron, { lessons, file }: Notebook): Contents {
  const pages = Array.from({ length: neuron.pages }, (_, page) => portray(neuron, page));
  return { labels: neuron.labels.sort(byName), pages, lessons, fileName: file?.name };
}

const refusalOf = (error: unknown) =>
  error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";

/**
 * The pad's neuron, kept in step with the stored notebook. Each change builds a new neuron beside
 * the old one, so a change that fails leaves both the neuron and the notebook as they were.
 */
export class Classroom {
  neuron: Neuron;
  contents: Contents;
  readonly #pretrained: Neuron;
  #opened?: { id: string; neuron: Neuron };
  #stored = BLANK;
  /** Edits that storage has refused so far. They are tried again with each later one. */
  #unsaved: Edit[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(pretrained: Neuron) {
    this.#pretrained = pretrained;
    this.neuron = pretrained.clone();
    this.contents = describe(pretrained, BLANK);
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
    this.#stored = await readNotebook().catch(() => this.#stored);
    let notebook = this.#stored;
    for (const edit of edits) notebook = await edit(notebook, (of) => this.#baseOf(of));

    let spare = (await this.#baseOf(notebook)).clone();
    try {
      await learnLessons(spare, notebook.lessons);
      const contents = describe(spare, notebook);
      const outcome = edits.length > 0 ? await this.#store(notebook) : "stored";
      if (outcome === "overtaken") return false;
      this.#unsaved = outcome === "stored" ? [] : edits;
      this.contents = outcome === "stored" ? contents : { ...contents, unsaved: outcome };
      [this.neuron, spare] = [spare, this.neuron];
      return true;
    } finally {
      spare.dispose();
    }
  }

  async #store(notebook: Notebook) {
    const next = { ...notebook, revision: this.#stored.revision + 1 };
    try {
      if (!(await writeNotebook(next))) return "overtaken";
      this.#stored = next;
      return "stored";
    } catch (error) {
      return refusalOf(error);
    }
  }

  async #baseOf({ file }: Notebook): Promise<Neuron> {
    if (!file) return this.#pretrained;
    if (this.#opened?.id !== file.id) {
      const neuron = await loadBase(file.bytes);
      this.#opened?.neuron.dispose();
      this.#opened = { id: file.id, neuron };
    }
    return this.#opened.neuron;
  }
}
