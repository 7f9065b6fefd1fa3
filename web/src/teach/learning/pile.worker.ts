// Reads a pile with a model of its own, so that minutes of that never delay an answer.
import { serve } from "../../bridge/serve";
import type { Class, Example, Id, Kind } from "../project/project";
import { Embeddings } from "./embeddings";
import { blankNeuron } from "./learner";
import { openRowMaker } from "./row-maker";
import { type Item, readingsOf, roundOf, teachForSurvey } from "./survey";

export interface Question {
  classes: Class[];
  items: Id[];
  precision: number;
  familiarShare: number;
  /** Given if a new round is wanted: the items that must not be in it. */
  notToPick?: Set<Id>;
}

let embeddings: Embeddings;
let model: [Kind, string];

const withRows = (ids: Id[]) =>
  ids.flatMap((id): Item[] => embeddings.rowsOf([id]).map((row) => ({ id, row })));

const api = {
  async open(kind: Kind, embedder: string) {
    model = [kind, embedder];
    embeddings = new Embeddings(await openRowMaker(embedder, () => undefined));
  },

  /** `fresh` are examples that it has not been sent before. The first of `wanted` go first. */
  async embed(wanted: Id[], fresh: Example[]) {
    await embeddings.receive(fresh);
    const failures = await embeddings.embedForAWhile(wanted);
    return { failures, waiting: wanted.filter((id) => embeddings.queue.has(id)).length };
  },

  /** The round goes ahead of the rest, since the visitor may be waiting for it. */
  async survey(question: Question, onRound: (round: Id[]) => void) {
    const { classes, items, precision, familiarShare, notToPick } = question;
    const lessons = classes.flatMap(({ name: label, examples }) =>
      withRows(examples).map((item) => ({ ...item, label })),
    );
    const taught = new Set(lessons.map(({ id }) => id));
    const open = withRows(items.filter((id) => !taught.has(id)));
    const neuron = await blankNeuron(...model);
    try {
      Object.assign(neuron, { precision, familiarShare });
      await teachForSurvey(neuron, lessons);
      const candidates = notToPick ? open.filter(({ id }) => !notToPick.has(id)) : [];
      onRound(await roundOf(neuron, candidates));
      return {
        readings: await readingsOf(neuron, open),
        foreign: new Set(items.filter((id) => embeddings.kept.get(id)?.foreign)),
      };
    } finally {
      neuron.dispose();
    }
  },
};

export type PileApi = typeof api;

serve(api);
