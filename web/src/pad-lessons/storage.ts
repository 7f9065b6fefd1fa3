// The lesson set as the page's one project. docs/site.md describes the stored form.
import { type Step, startHistory } from "../history/history";
import { Database } from "../store/database";
import type { KeptProject } from "../store/kept";
import { BLANK, type LessonSet } from "./lesson-set";

export type Notebook = KeptProject<LessonSet>;

export const BLANK_NOTEBOOK: Notebook = {
  id: 0,
  created: 0,
  revision: 0,
  history: startHistory(BLANK),
};

/** Under the key "current" of the store "notebook". */
interface Version1 extends LessonSet {
  revision: number;
  past?: Step<LessonSet>[];
  future?: Step<LessonSet>[];
}

export const database = new Database<Notebook>({
  name: "atlas-neuron",
  version: 2,
  async migrate(upgrade) {
    if (!upgrade.objectStoreNames.contains("notebook")) return;
    const old: Version1 | undefined = await upgrade.objectStore("notebook").get("current");
    upgrade.db.deleteObjectStore("notebook");
    if (!old) return;
    const { revision, past = [], future = [], ...present } = old;
    const notebook = { ...BLANK_NOTEBOOK, revision, history: { present, past, future } };
    await upgrade.objectStore("projects").put(notebook, notebook.id);
  },
});
