// A page's projects in IndexedDB. Every page has a database of its own, and all have this layout.
import { type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { History } from "../history/history";
import type { Id, KeptExample, KeptProject } from "./kept";

/** `embeddings` has what a model made of each example. It is only a cache. */
const STORES = ["projects", "examples", "embeddings"];
/** Few enough that a large import does not hold up the page. Anything larger goes alone. */
const TEXTS_A_WRITE = 100;

export interface Layout<Project extends KeptProject, Example> {
  name: string;
  version: number;
  /** Moves what an earlier version stored into the stores, which exist by then. */
  migrate?: (upgrade: IDBPTransaction<unknown, string[], "versionchange">) => Promise<void>;
  /** Those that Undo or Redo could bring back too. All others are erased. */
  examplesOf?: (history: Project["history"]) => Set<Id>;
  /** Leaves out the fields that are not to be stored. */
  trimmed?: (example: Example) => Example;
}

export const isFull = (error: unknown) =>
  error instanceof DOMException && error.name === "QuotaExceededError";

/** What stands for a Blob where storage refuses them, as Safari's private windows do. */
interface BlobBytes {
  type: string;
  bytes: ArrayBuffer;
}

async function withoutBlob<Example extends KeptExample>(example: Example): Promise<Example> {
  const { content } = example;
  if (!(content instanceof Blob)) return example;
  return { ...example, content: { type: content.type, bytes: await content.arrayBuffer() } };
}

function withBlob<Example extends KeptExample>(example: Example): Example {
  const { type, bytes } = example.content as Partial<BlobBytes>;
  return bytes instanceof ArrayBuffer
    ? { ...example, content: new Blob([bytes], { type }) }
    : example;
}

export class Database<Project extends KeptProject, Example extends KeptExample = never> {
  readonly #layout: Layout<Project, Example>;
  #otherTabs?: BroadcastChannel;
  #refusesBlobs = false;

  constructor(layout: Layout<Project, Example>) {
    this.#layout = layout;
  }

  /** Tells this tab when another has written, and the others when this one has. */
  watch(onWritten: () => void) {
    this.#otherTabs = new BroadcastChannel(this.#layout.name);
    this.#otherTabs.onmessage = onWritten;
  }

  projects(): Promise<Project[]> {
    return this.#use((database) => database.getAll("projects"));
  }

  async examples(ids: Id[]) {
    return (await this.#read<Example>("examples", ids)).map((it) => it && withBlob(it));
  }

  embeddings<Embedding>(ids: Id[]) {
    return this.#read<Embedding>("embeddings", ids);
  }

  async keepEmbeddings(embeddings: [Id, unknown][]) {
    await this.#use((database) => {
      const { store, done } = database.transaction("embeddings", "readwrite");
      return Promise.all([...embeddings.map(([id, embedding]) => store.put(embedding, id)), done]);
    });
  }

  /**
   * Replaces a project with what `next` makes of it, or erases it if that is nothing, and adds those
   * of the examples that it then names. All of that happens or none.
   */
  async rewrite(id: Id, next: (stored?: Project) => Project | undefined, examples: Example[] = []) {
    const hasBlobs = examples.some(({ content }) => content instanceof Blob);
    const asBytes = hasBlobs && this.#refusesBlobs;
    try {
      await this.#rewrite(
        id,
        next,
        asBytes ? await Promise.all(examples.map(withoutBlob)) : examples,
      );
    } catch (error) {
      if (!hasBlobs || asBytes || isFull(error)) throw error;
      await this.#rewrite(id, next, await Promise.all(examples.map(withoutBlob)));
      this.#refusesBlobs = true;
    }
    this.#otherTabs?.postMessage("changed");
  }

  #rewrite(id: Id, next: (stored?: Project) => Project | undefined, examples: Example[]) {
    return this.#use((database) => {
      const writing = database.transaction(STORES, "readwrite");
      const write = async () => {
        const projects = writing.objectStore("projects");
        const before: Project | undefined = await projects.get(id);
        const after = next(before);
        await this.#rewriteExamples(writing, before?.history, after?.history, examples);
        await (after ? projects.put(after, id) : projects.delete(id));
      };
      const written = write().catch((error: unknown) => {
        // A call that throws at once leaves the transaction open, and it would commit half the work.
        try {
          writing.abort();
        } catch {
          // It has ended already.
        }
        throw writing.error ?? error;
      });
      return Promise.all([written, writing.done]);
    });
  }

  async #rewriteExamples(
    writing: IDBPTransaction<unknown, string[], "readwrite">,
    before: History<unknown> | undefined,
    after: History<unknown> | undefined,
    arriving: Example[],
  ) {
    const { examplesOf, trimmed = (example: Example) => example } = this.#layout;
    const examples = writing.objectStore("examples");
    const needed = after && examplesOf?.(after);
    const due = arriving.filter(({ id }) => needed?.has(id));
    const atOnce = typeof due[0]?.content === "string" ? TEXTS_A_WRITE : 1;
    for (let at = 0; at < due.length; at += atOnce) {
      await Promise.all(due.slice(at, at + atOnce).map((it) => examples.put(trimmed(it), it.id)));
    }
    for (const id of (before && examplesOf?.(before)) ?? []) {
      if (needed?.has(id)) continue;
      await Promise.all([examples.delete(id), writing.objectStore("embeddings").delete(id)]);
    }
  }

  #read<Value>(store: string, ids: Id[]): Promise<(Value | undefined)[]> {
    return this.#use(async (database) => {
      const reading = database.transaction(store);
      const values = Promise.all(ids.map((id) => reading.store.get(id)));
      return (await Promise.all([values, reading.done]))[0];
    });
  }

  /** Holds no connection between uses, so that it never blocks a later version's upgrade. */
  async #use<Result>(use: (database: IDBPDatabase) => Promise<Result>) {
    const { name, version, migrate } = this.#layout;
    const database = await openDB(name, version, {
      upgrade(fresh, _from, _to, upgrade) {
        for (const store of STORES) {
          if (!fresh.objectStoreNames.contains(store)) fresh.createObjectStore(store);
        }
        // An upgrade that is aborted leaves the earlier version as it was.
        migrate?.(upgrade).catch(() => upgrade.error ?? upgrade.abort());
      },
    });
    try {
      return await use(database);
    } finally {
      database.close();
    }
  }
}
