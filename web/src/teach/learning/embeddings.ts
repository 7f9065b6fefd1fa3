import { causeOf } from "../../bridge/cause";
import type { Embedding, Example, Id } from "../project/project";
import { database } from "../project/storage";
import type { RowMaker } from "./row-maker";

/** The frame that is taught may be a few behind the one that is being answered. */
const MOST_TRIED = 32;
/** A long import is embedded in slices, so that live answers get their turn. */
const SLICE_MS = 400;
/** Sentences are quicker together. A picture takes long enough alone. */
const SENTENCES_AT_ONCE = 16;

/** Or why the example has none. */
type Made = Embedding | string;

/** The rows of examples. Each comes from the model once: after that from memory, or from storage. */
export class Embeddings {
  readonly kept = new Map<Id, Embedding>();
  /** Examples that have no row yet. */
  readonly queue = new Map<Id, Example>();
  readonly #tried = new Map<Id, Embedding>();
  readonly #maker: RowMaker;

  constructor(maker: RowMaker) {
    this.#maker = maker;
  }

  /** Takes the rows that are stored, and queues the other examples. */
  async receive(examples: Example[]) {
    const ids = examples.map(({ id }) => id);
    const stored = await database.embeddings<Embedding>(ids).catch(() => []);
    for (const [i, example] of examples.entries()) {
      const embedding = this.#usable(stored[i]);
      if (embedding) this.kept.set(example.id, embedding);
      else this.queue.set(example.id, example);
    }
  }

  /** Works on those of them that are queued. Returns why any of them could not be read. */
  async embedForAWhile(wanted: Id[]) {
    const [failures, fresh]: [[Id, string][], [Id, Embedding][]] = [[], []];
    const due = wanted.flatMap((id) => this.queue.get(id) ?? []);
    const atOnce = typeof due[0]?.content === "string" ? SENTENCES_AT_ONCE : 1;
    for (const end = performance.now() + SLICE_MS; due.length > 0 && performance.now() < end; ) {
      const examples = due.splice(0, atOnce);
      for (const [i, made] of (await this.#make(examples)).entries()) {
        const { id } = examples[i] as Example;
        if (typeof made === "string") failures.push([id, made]);
        else fresh.push([id, made]);
        this.queue.delete(id);
      }
    }
    for (const [id, embedding] of fresh) this.kept.set(id, embedding);
    // If storage refuses them, the next visit makes them again.
    if (fresh.length > 0) database.keepEmbeddings(fresh).catch(() => undefined);
    return failures;
  }

  /** For examples that are only asked about. */
  async try(examples: Example[]): Promise<Made[]> {
    const all = await this.#make(examples);
    for (const [i, made] of all.entries()) {
      if (typeof made !== "string") this.#tried.set((examples[i] as Example).id, made);
      if (this.#tried.size > MOST_TRIED) this.#tried.delete(this.#tried.keys().next().value as Id);
    }
    return all;
  }

  rowsOf(ids: Id[]) {
    return ids.flatMap((id) => this.kept.get(id)?.row ?? []);
  }

  /** In one piece. */
  joined(ids: Id[]) {
    const [rows, { size }] = [this.rowsOf(ids), this.#maker];
    const all = new Float32Array(rows.length * size);
    for (const [i, row] of rows.entries()) all.set(row, i * size);
    return all;
  }

  async #make(examples: Example[]): Promise<Made[]> {
    const known = examples.map(
      ({ id, embedding }) => this.kept.get(id) ?? this.#tried.get(id) ?? this.#usable(embedding),
    );
    const due = examples.filter((_, i) => !known[i]);
    if (due.length === 0) return known as Embedding[];
    const { name: embedder, size } = this.#maker;
    const { rows, flaws } = await this.#maker.embed(due.map((it) => it.original ?? it.content));
    const made = flaws.map((flaw, i): Made => {
      const row = rows.slice(i * size, (i + 1) * size);
      return row.some(Boolean)
        ? { embedder, row, foreign: !!flaw && typeof due[i]?.content === "string" }
        : causeOf(flaw ?? "it is empty");
    });
    return known.map((embedding) => embedding ?? (made.shift() as Made));
  }

  /** A row of any other model is made again. */
  #usable(embedding?: Embedding) {
    const { name, size } = this.#maker;
    return embedding?.embedder === name && embedding.row.length === size ? embedding : undefined;
  }
}
