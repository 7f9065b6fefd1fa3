// The lesson set in IndexedDB. docs/page.md describes the stored form, which later versions must go
// on reading.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { History, Step } from "../history/history";
import { BLANK, type LessonSet } from "./lesson-set";

export interface Revision {
  /** Counts the writes, so that a tab can tell when another has been there. */
  revision: number;
  history: History<LessonSet>;
}

export interface Store {
  read(): Promise<Revision>;
  /** Writes nothing, and says so, unless what is stored is the revision before this one. */
  write(next: Revision): Promise<boolean>;
}

/** The first release wrote no history, and its open tabs can still read and write this form. */
interface Stored extends LessonSet {
  revision: number;
  past?: Step<LessonSet>[];
  future?: Step<LessonSet>[];
}

interface Schema extends DBSchema {
  notebook: { key: "current"; value: Stored };
}

const NOTHING: Stored = { ...BLANK, revision: 0 };

const unpack = ({ revision, past = [], future = [], ...present }: Stored): Revision => ({
  revision,
  history: { present, past, future },
});

const pack = ({ revision, history: { present, past, future } }: Revision): Stored => ({
  ...present,
  revision,
  past,
  future,
});

/** Holds no connection between uses, so that it never blocks a later version's upgrade. */
async function withDatabase<Result>(use: (database: IDBPDatabase<Schema>) => Promise<Result>) {
  const database = await openDB<Schema>("atlas-neuron", 1, {
    upgrade: (fresh) => void fresh.createObjectStore("notebook"),
  });
  return use(database).finally(() => database.close());
}

export const browserStore: Store = {
  read: () =>
    withDatabase(async (database) =>
      unpack((await database.get("notebook", "current")) ?? NOTHING),
    ),

  write: (next) =>
    withDatabase(async (database) => {
      const { store, done } = database.transaction("notebook", "readwrite");
      async function writeIfNext() {
        const isNext = ((await store.get("current")) ?? NOTHING).revision + 1 === next.revision;
        if (isNext) await store.put(pack(next), "current");
        return isNext;
      }
      const [written] = await Promise.all([writeIfNext(), done]);
      return written;
    }),
};
