// A worker of its own, so that a review never delays an answer.
import { serve } from "../../bridge/serve";
import type { Id, Kind } from "../project/project";
import { review, type Sample } from "./review";

interface Rows {
  ids: Id[];
  numbers: Float32Array;
  inputSize: number;
}

const api = {
  review(kind: Kind, examples: Omit<Sample, "row">[], { ids, numbers, inputSize }: Rows) {
    const rows = new Map(
      ids.map((id, i) => [id, numbers.subarray(i * inputSize, (i + 1) * inputSize)]),
    );
    const samples = examples.flatMap((example) => {
      const row = rows.get(example.id);
      return row ? { ...example, row } : [];
    });
    return review(kind, samples);
  },
};

export type ReviewApi = typeof api;

serve(api);
