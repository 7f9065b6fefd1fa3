// From runs to figures. The docs and the page both get theirs here.
import { deviation, mean } from "../harness/statistics.ts";
import type { Run } from "./runs.ts";

/** A mean over seeds, and the standard deviation between them. */
export interface Spread {
  mean: number;
  std: number;
  seeds: number;
}

const spreadOf = (values: number[]): Spread => ({
  mean: mean(values),
  std: deviation(values),
  seeds: values.length,
});

export const meanOf = (runs: Run[], pick: (run: Run) => number | undefined) =>
  mean(runs.map((run) => pick(run) ?? Number.NaN));

export const accuracyOf = (runs: Run[]) => spreadOf(runs.map((run) => run.accuracy));

export const floatsOf = (runs: Run[]) => meanOf(runs, (run) => run.floats);

/** The accuracy over the worlds so far, after each, if the runs measured it. */
export const curveOf = (runs: Run[]) =>
  runs[0]?.curve?.map((_, world) => meanOf(runs, (run) => run.curve?.[world]));

/** A seed fixes the stream, so only runs of the same seed are compared. */
export function leadOf(ours: Run[], theirs: Run[]): Spread {
  const gaps = ours.flatMap(({ seed, accuracy }) => {
    const rival = theirs.find((run) => run.seed === seed);
    return rival ? accuracy - rival.accuracy : [];
  });
  return spreadOf(gaps);
}
