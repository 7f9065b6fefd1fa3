import type { Embedder } from "../models/embedder";
import { database, readMany } from "../project/database";
import type { Embedding, Example, Id } from "../project/project";

/** The frame that is taught may be a few behind the one that is being answered. */
const MOST_TRIED = 8;

/** The rows of examples. Each comes from the model once: after that from memory, or from storage. */
export class Embeddings {
  readonly taught = new Map<Id, Float32Array>();
  readonly #tried = new Map<Id, Float32Array>();
  readonly #embedder: Embedder;

  constructor(embedder: Embedder) {
    this.#embedder = embedder;
  }

  /** Takes the rows that an earlier visit has stored. */
  async recall(ids: Id[]) {
    const stored = await readMany("embeddings", ids).catch(() => []);
    for (const [i, id] of ids.entries()) {
      const row = this.#usable(stored[i]);
      if (row) this.taught.set(id, row);
    }
  }

  async rowOf({ id, content, embedding }: Example): Promise<Float32Array> {
    const known = this.taught.get(id) ?? this.#tried.get(id) ?? this.#usable(embedding);
    const row = known ?? (await this.#embedder.embed(content));
    this.#tried.set(id, row);
    if (this.#tried.size > MOST_TRIED) this.#tried.delete(this.#tried.keys().next().value as Id);
    return row;
  }

  async keep(example: Example) {
    const row = await this.rowOf(example);
    this.taught.set(example.id, row);
    // If storage refuses it, the next visit makes it again.
    const embedding = { embedder: this.#embedder.name, row };
    database()
      .then((db) => db.put("embeddings", embedding, example.id))
      .catch(() => undefined);
  }

  #usable(embedding?: Embedding) {
    const { name, size } = this.#embedder;
    return embedding?.embedder === name && embedding.row.length === size
      ? embedding.row
      : undefined;
  }
}
