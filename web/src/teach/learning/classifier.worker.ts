// The model and the neuron of one project.
import { transfer } from "comlink";
import { causeOf } from "../../bridge/cause";
import { serve } from "../../bridge/serve";
import { openEmbedder } from "../models/embedder";
import type { OnProgress } from "../models/files";
import type { Class, Example, Id, Kind } from "../project/project";
import { Embeddings } from "./embeddings";
import { Learner } from "./learner";

/** A long import is learned in slices, so that live answers get their turn. */
const SLICE_MS = 400;
const NEAREST = 4;

export interface Verdict {
  /** The likeliest class. */
  best: Id;
  familiar: boolean;
  probabilities: Map<Id, number>;
  nearest: Id[];
}

let embeddings: Embeddings;
let learner: Learner;
let learned: Id[] = [];
/** Their rows in one piece, made when first needed after a lesson. */
let joined: Float32Array | undefined;
/** Examples that have no row yet. */
const queue = new Map<Id, Example>();

const rowsOf = (ids: Id[]) => ids.flatMap((id) => embeddings.taught.get(id) ?? []);

function learnedRows() {
  if (joined) return joined;
  const { inputSize } = learner.neuron;
  joined = new Float32Array(learned.length * inputSize);
  for (const [i, row] of rowsOf(learned).entries()) joined.set(row, i * inputSize);
  return joined;
}

async function embedForAWhile(wanted: Id[]) {
  const failures: [Id, string][] = [];
  const end = performance.now() + SLICE_MS;
  for (const example of wanted.flatMap((id) => queue.get(id) ?? [])) {
    if (performance.now() > end) break;
    await embeddings.keep(example).catch((error) => failures.push([example.id, causeOf(error)]));
    queue.delete(example.id);
  }
  return failures;
}

const api = {
  async open(kind: Kind, onProgress: OnProgress) {
    const embedder = await openEmbedder(kind, onProgress);
    embeddings = new Embeddings(embedder);
    learner = await Learner.create(kind, embedder.size, embedder.name);
  },

  /** Updates the neuron to match these classes. `fresh` are examples that it has not been sent before. */
  async sync(classes: Class[], fresh: Example[], familiarShare: number) {
    await embeddings.recall(fresh.map(({ id }) => id));
    for (const example of fresh)
      if (!embeddings.taught.has(example.id)) queue.set(example.id, example);
    const wanted = classes.flatMap(({ examples }) => examples);
    const failures = await embedForAWhile(wanted);
    learner.neuron.familiarShare = familiarShare;
    await learner.syncWith(new Map(classes.map(({ id, examples }) => [id, rowsOf(examples)])));
    learned = wanted.filter((id) => embeddings.taught.has(id));
    joined = undefined;
    return { failures, waiting: wanted.filter((id) => queue.has(id)).length };
  },

  /** Nothing while no class has an example. */
  async answer(example: Example, withNearest: boolean): Promise<Verdict | undefined> {
    const { neuron } = learner;
    if (learned.length === 0) return undefined;
    const row = await embeddings.rowOf(example);
    const [answer] = neuron.predict(row);
    const nearest = withNearest ? neuron.nearest(row, learnedRows(), NEAREST) : [];
    return (
      answer && {
        best: Number(answer.label),
        familiar: answer.familiar,
        probabilities: new Map(answer.ranking.map((it) => [Number(it.label), it.probability])),
        nearest: nearest.map((place) => learned[place] as Id),
      }
    );
  },

  /** The rows that it has learned, in one piece, which passes through the page without a copy. */
  rows() {
    const { inputSize } = learner.neuron;
    const numbers = learnedRows().slice();
    return transfer({ ids: learned, numbers, inputSize }, [numbers.buffer]);
  },

  /** The `.atlas` file, with the classes' names for its labels. */
  save(classes: Class[]) {
    const named = learner.neuron.clone();
    try {
      for (const { id, name } of classes) {
        if (named.labels.includes(String(id))) named.renameLabel(id, name);
      }
      return named.save();
    } finally {
      named.dispose();
    }
  },
};

export type ClassifierApi = typeof api;

serve(api);
