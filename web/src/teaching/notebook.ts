// What the browser keeps of the visitor's teaching. docs/page.md describes the stored form, which
// later versions must go on reading.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export interface Lesson {
  id: string;
  label: string;
  /** 28×28, as the neuron sees it. */
  image: Float32Array;
}

/** An `.atlas` file that stands in for the pretrained neuron. */
export interface NeuronFile {
  id: string;
  name: string;
  bytes: Uint8Array;
}

export interface Notebook {
  /** Counts the writes, so that a tab can tell when another has been there. */
  revision: number;
  lessons: Lesson[];
  file?: NeuronFile;
}

interface Schema extends DBSchema {
  notebook: { key: "current"; value: Notebook };
}

export const BLANK: Notebook = { revision: 0, lessons: [] };

/** `crypto.randomUUID` would be missing where the page is served over plain HTTP. */
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Holds no connection between uses, so that it never blocks a later version's upgrade. */
async function withDatabase<Result>(use: (database: IDBPDatabase<Schema>) => Promise<Result>) {
  const database = await openDB<Schema>("atlas-neuron", 1, {
    upgrade: (fresh) => void fresh.createObjectStore("notebook"),
  });
  return use(database).finally(() => database.close());
}

export const readNotebook = () =>
  withDatabase(async (database) => (await database.get("notebook", "current")) ?? BLANK);

/** Writes nothing, and says so, unless the stored notebook is the revision before this one. */
export const writeNotebook = (notebook: Notebook) =>
  withDatabase(async (database) => {
    const { store, done } = database.transaction("notebook", "readwrite");
    async function writeIfNext() {
      const isNext = ((await store.get("current")) ?? BLANK).revision + 1 === notebook.revision;
      if (isNext) await store.put(notebook, "current");
      return isNext;
    }
    const [written] = await Promise.all([writeIfNext(), done]);
    return written;
  });
