// The model and the neuron of one project.
import type { Answer } from "atlas-neuron";
import { transfer } from "comlink";
import { serve } from "../../bridge/serve";
import { FOREIGN, type Reply } from "../files/replies";
import {
  type Class,
  type Embedding,
  type Example,
  type Id,
  type Kind,
  newId,
} from "../project/project";
import { Embeddings } from "./embeddings";
import { type AnyNeuron, blankNeuron, Learner } from "./learner";
import { openRowMaker } from "./row-maker";
import type { OnProgress } from "./runtime";

const NEAREST = 4;

export interface Verdict {
  /** The likeliest class. */
  best: Id;
  familiar: boolean;
  /** It is in a language that the model does not know. */
  foreign: boolean;
  /** The likeliest first. */
  probabilities: Map<Id, number>;
  nearest: Id[];
}

let embeddings: Embeddings;
let learner: Learner;
let classIds = new Map<string, Id>();
let learned: Id[] = [];
/** Their rows in one piece, made when first needed after a lesson. */
let joined: Float32Array | undefined;

/** Copies of the neuron, for jobs that later lessons must not change. */
const frozen = new Map<Id, AnyNeuron>();

function learnedRows() {
  joined ??= embeddings.joined(learned);
  return joined;
}

const api = {
  async open(kind: Kind, embedder: string, onProgress: OnProgress) {
    embeddings = new Embeddings(await openRowMaker(embedder, onProgress));
    learner = new Learner(await blankNeuron(kind, embedder));
  },

  /**
   * Updates the neuron to match these classes. `fresh` are examples that it has not been sent before,
   * and `unsent` more are to come.
   */
  async sync(classes: Class[], fresh: Example[], familiarShare: number, unsent: number) {
    await embeddings.receive(fresh);
    const wanted = classes.flatMap(({ examples }) => examples);
    const failures = await embeddings.embedForAWhile(wanted);
    learner.neuron.familiarShare = familiarShare;
    const waiting = unsent + wanted.filter((id) => embeddings.queue.has(id)).length;
    const trainingSet = new Map(classes.map((it) => [it.name, embeddings.rowsOf(it.examples)]));
    await learner.syncWith(trainingSet, waiting === 0);
    classIds = new Map(classes.map(({ id, name }) => [name, id]));
    learned = wanted.filter((id) => embeddings.kept.has(id));
    joined = undefined;
    return {
      failures,
      waiting,
      foreign: learned.filter((id) => embeddings.kept.get(id)?.foreign).length,
      canAnswer: learner.neuron.labels.length > 0,
    };
  },

  /** Nothing while it knows no class. */
  async answer(example: Example, withNearest = true): Promise<Verdict | undefined> {
    const { neuron } = learner;
    if (neuron.labels.length === 0) return undefined;
    const [made] = await embeddings.try([example]);
    if (typeof made === "string") throw new Error(made);
    const { row, foreign = false } = made as Embedding;
    const [answer] = await neuron.predict(row);
    const nearest =
      withNearest && learned.length > 0 ? await neuron.nearest(row, learnedRows(), NEAREST) : [];
    const idOf = (label: string) => classIds.get(label) as Id;
    return (
      answer && {
        best: idOf(answer.label),
        familiar: answer.familiar,
        foreign,
        probabilities: new Map(answer.ranking.map((it) => [idOf(it.label), it.probability])),
        nearest: nearest.map((place) => learned[place] as Id),
      }
    );
  },

  /** The classes that an item of the pile is likeliest to have. Its row is mostly stored. */
  async likeliest(example: Example, count: number): Promise<Id[]> {
    await embeddings.receive([example]);
    return [...((await api.answer(example, false))?.probabilities.keys() ?? [])].slice(0, count);
  },

  freeze() {
    if (learner.neuron.labels.length === 0) throw new Error("no class has an example");
    const id = newId();
    frozen.set(id, learner.neuron.clone());
    return id;
  },

  release(id: Id) {
    frozen.get(id)?.dispose();
    frozen.delete(id);
  },

  /** By the neuron that `freeze` has kept. */
  async replies(id: Id, examples: Example[]): Promise<[Id, Reply][]> {
    const neuron = frozen.get(id);
    if (!neuron) throw new Error("the model was started anew");
    const all = await embeddings.try(examples);
    const rows = all.flatMap((made) => (typeof made === "string" ? [] : made.row));
    const answers = rows.length > 0 ? await neuron.predict(rows) : [];
    return all.map((made, i) => {
      const { id } = examples[i] as Example;
      if (typeof made === "string") return [id, { note: made }];
      const { label: closest, familiar, probability } = answers.shift() as Answer;
      return [id, { closest, familiar, probability, note: made.foreign ? FOREIGN : "" }];
    });
  },

  /** The rows that it has learned, in one piece, which passes through the page without a copy. */
  rows() {
    const { inputSize } = learner.neuron;
    const numbers = learnedRows().slice();
    return transfer({ ids: learned, numbers, inputSize }, [numbers.buffer]);
  },

  /** The `.atlas` file. */
  save: () => learner.neuron.save(),
};

export type ClassifierApi = typeof api;

serve(api);
