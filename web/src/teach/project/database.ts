import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Change } from "./edits";
import {
  type Content,
  type Embedding,
  type Example,
  examplesWithinReach,
  type Id,
  type Project,
} from "./project";

/** A picture where storage refuses Blobs, as Safari's private windows do. */
interface PictureBytes {
  type: string;
  bytes: ArrayBuffer;
}

export type StoredExample = Omit<Example, "content"> & { content: Content | PictureBytes };

export async function withoutBlob(example: StoredExample): Promise<StoredExample> {
  const { content } = example;
  if (!(content instanceof Blob)) return example;
  return { ...example, content: { type: content.type, bytes: await content.arrayBuffer() } };
}

function restored({ content, ...rest }: StoredExample): Example {
  const packed = typeof content === "object" && "bytes" in content && !(content instanceof Blob);
  if (!packed) return { ...rest, content: content as Content };
  return { ...rest, content: new Blob([content.bytes], { type: content.type }) };
}

interface Schema extends DBSchema {
  projects: { key: Id; value: Project };
  examples: { key: Id; value: StoredExample };
  /** By example. Only a cache: the model can make each again. */
  embeddings: { key: Id; value: Embedding };
}

const SENTENCES_A_WRITE = 100;
const STORES = ["projects", "examples", "embeddings"] as const;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

/** A connection that fails or is closed by the browser is opened anew at its next use. */
export async function database() {
  const forget = () => {
    opened = undefined;
  };
  opened ??= openDB<Schema>("atlas-neuron-teach", 1, {
    upgrade(db) {
      for (const store of STORES) db.createObjectStore(store);
    },
    blocking(_version, _next, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  opened.catch(forget);
  return opened;
}

export async function readMany<Store extends "examples" | "embeddings">(store: Store, ids: Id[]) {
  const reading = (await database()).transaction(store);
  const [values] = await Promise.all([
    Promise.all(ids.map((id) => reading.store.get(id))),
    reading.done,
  ]);
  return values;
}

export const readExamples = async (ids: Id[]) =>
  (await readMany("examples", ids)).map((stored) => stored && restored(stored));

export async function keepEmbeddings(embeddings: [Id, Embedding][]) {
  const { store, done } = (await database()).transaction("embeddings", "readwrite");
  await Promise.all([...embeddings.map(([id, embedding]) => store.put(embedding, id)), done]);
}

export interface Edit {
  change: Change;
  /** Those that the change brings. */
  examples: StoredExample[];
}

export const applied = (project: Project, edits: Edit[]) =>
  edits.reduce((edited, { change }) => change(edited), project);

/**
 * Applies edits to the project as it is stored, all or none, and returns the result. `blank` stands
 * in if it is not stored. Unless `keeps` holds of the result, the project is erased.
 */
async function rewrite(blank: Project, edits: Edit[], keeps: (project: Project) => boolean) {
  const writing = (await database()).transaction(STORES, "readwrite");
  const [projects, examples] = [writing.objectStore("projects"), writing.objectStore("examples")];
  async function write() {
    const before = (await projects.get(blank.id)) ?? blank;
    const after = { ...applied(before, edits), revision: before.revision + 1 };
    const kept = keeps(after);
    const needed = kept ? examplesWithinReach(after) : new Set<Id>();
    const due = edits.flatMap((edit) => edit.examples).filter(({ id }) => needed.has(id));
    // A few at a time, so that a large import does not hold up the page.
    const atOnce = blank.kind === "sentences" ? SENTENCES_A_WRITE : 1;
    for (let at = 0; at < due.length; at += atOnce) {
      const some = due.slice(at, at + atOnce);
      await Promise.all(
        some.map(({ embedding: _, original: __, ...it }) => examples.put(it, it.id)),
      );
    }
    for (const id of examplesWithinReach(before)) {
      if (needed.has(id)) continue;
      await Promise.all([examples.delete(id), writing.objectStore("embeddings").delete(id)]);
    }
    await (kept ? projects.put(after, after.id) : projects.delete(after.id));
    return after;
  }
  const written = write().catch((error: unknown) => {
    // A call that throws at once leaves the transaction open, and it would commit half the work.
    try {
      writing.abort();
    } catch {
      // It has ended already.
    }
    throw writing.error ?? error;
  });
  return (await Promise.all([written, writing.done]))[0];
}

export const store = (blank: Project, edits: Edit[]) => rewrite(blank, edits, () => true);

/** Unless another tab has just restored it. */
export const eraseIfDeleted = (project: Project, edits: Edit[]) =>
  rewrite(project, edits, ({ deleted }) => !deleted);
