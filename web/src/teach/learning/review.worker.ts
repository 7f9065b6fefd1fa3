// A worker of its own, so that a review never delays an answer.
import { serve } from "../../bridge/serve";
import type { Id, Kind } from "../project/project";
import { blankNeuron } from "./learner";
import { review, type Sample } from "./review";

interface Rows {
  ids: Id[];
  numbers: Float32Array;
  inputSize: number;
}

const api = {
  async review(
    kind: Kind,
    embedder: string,
    examples: Omit<Sample, "row">[],
    { ids, numbers, inputSize }: Rows,
  ) {
    const rows = new Map(
      ids.map((id, i) => [id, numbers.subarray(i * inputSize, (i + 1) * inputSize)]),
    );
    const samples = examples.flatMap((example) => {
      const row = rows.get(example.id);
      return row ? { ...example, row } : [];
    });
    const neuron = await blankNeuron(kind, embedder);
    return review(neuron, samples).finally(() => neuron.dispose());
  },
};

export type ReviewApi = typeof api;

serve(api);
