// The saved runs of all parts, by row and seed.
import { join } from "node:path";
import { readResults } from "../harness/results.ts";
import type { Row } from "./rows.ts";
import suite from "./suite.json" with { type: "json" };

/** One seed, as `atlas bench --json` reports it. */
export interface Run {
  seed: number;
  accuracy: number;
  floats: number;
  pages: number;
  peakBytes?: number;
  falseForks?: number;
  missedForks?: number;
  forkDelay?: number;
  calibrationError?: number;
  shortcutsChecked?: number;
  shortcutsChanged?: number;
  curve?: number[];
  trace?: { task: number[]; landmark: number[]; chart: number[] };
}

export type Runs = Record<string, Run>;

export const keyOf = (row: Row, seed: number) => `${row.id}, seed ${seed}`;

/** Those that there are of the first `seeds`, in order. */
export const runsOf = (runs: Runs, row: Row, seeds: number): Run[] =>
  Array.from({ length: seeds }, (_, seed) => runs[keyOf(row, seed)] ?? []).flat();

export function savedRuns(): Runs {
  const parts = Object.keys(suite.parts).map((part) =>
    readResults(join(import.meta.dirname, "results", `${part}.json`)),
  );
  return Object.assign({}, ...parts.flatMap((results) => [results?.peers, results?.ours]));
}
