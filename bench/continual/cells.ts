// The parts that tables are made of.
import { percent } from "../harness/part.ts";
import { accuracyOf, curveOf, floatsOf, leadOf, meanOf, type Spread } from "./figures.ts";
import published from "./published.json" with { type: "json" };
import { type Options, type Row, row } from "./rows.ts";
import { type Run, type Runs, runsOf } from "./runs.ts";

/** A figure that is worked out from the runs of some rows. */
export interface Figure {
  rows: Row[];
  show: (...runs: Run[][]) => string;
  /** Named for the quantities that the page shows too, so that the two can be compared. */
  quantity?: "accuracy" | "floats" | "lead" | "curve";
}

export type Cell = string | Figure;

export interface Table {
  name: string;
  seeds: number;
  /** The first is the header. */
  lines: Cell[][];
}

export const textOf = ({ lines, seeds }: Table, runs: Runs): string[][] =>
  lines.map((line) =>
    line.map((cell) =>
      typeof cell === "string"
        ? cell
        : cell.show(...cell.rows.map((of) => runsOf(runs, of, seeds))),
    ),
  );

/** A line of a table: its title, and the method that it runs. */
export type Entry = readonly [title: string, method: string, options?: Options];

const reported: Record<string, { accuracy: number; floats?: number }> = published;

export const millions = (floats: number) => `${(floats / 1e6).toFixed(floats < 1e5 ? 3 : 2)}M`;
export const whole = (value: number) => value.toLocaleString("en", { maximumFractionDigits: 1 });

const withSpread = ({ mean, std, seeds }: Spread) =>
  percent(mean) + (seeds > 1 ? ` ± ${percent(std)}` : "");

export function figure(
  of: Row,
  pick: (run: Run) => number | undefined,
  format: (value: number) => string,
): Cell {
  return { rows: [of], show: (runs) => format(meanOf(runs, pick)) };
}

/** With the published figure in brackets, where there is one. */
export function accuracy(of: Row): Cell {
  const theirs = reported[of.id];
  const beside = theirs ? ` (${percent(theirs.accuracy)})` : "";
  return {
    rows: [of],
    quantity: "accuracy",
    show: (runs) => withSpread(accuracyOf(runs)) + beside,
  };
}

/** Over the first `worlds` worlds, once they are learned. */
export function accuracyAfter(worlds: number, of: Row): Cell {
  const show = (runs: Run[]) => percent(curveOf(runs)?.[worlds - 1] ?? Number.NaN);
  return { rows: [of], quantity: "curve", show };
}

/** The highest accuracy that the papers report on a benchmark. */
export function bestPublished(benchmark: string): string {
  const rows = Object.entries(reported).filter(([id]) => id.startsWith(`${benchmark}/`));
  return percent(Math.max(...rows.map(([, theirs]) => theirs.accuracy)));
}

export function floats(of: Row): Cell {
  const theirs = reported[of.id]?.floats;
  const beside = theirs ? ` (${millions(theirs)})` : "";
  return { rows: [of], quantity: "floats", show: (runs) => millions(floatsOf(runs)) + beside };
}

export const peakMemory = (of: Row) =>
  figure(
    of,
    (run) => run.peakBytes,
    (bytes) => `${Math.round(bytes / 1e6)} MB`,
  );

/** Points by which `of` leads `other`, paired by seed. */
export function lead(of: Row, other: Row): Cell {
  const show = (ours: Run[], theirs: Run[]) => {
    const text = withSpread(leadOf(ours, theirs));
    return text.startsWith("-") ? text.replace("-", "−") : `+${text}`;
  };
  return { rows: [of, other], quantity: "lead", show };
}

export const calibration = (of: Row) =>
  figure(
    of,
    (run) => run.calibrationError,
    (error) => error.toFixed(3),
  );

/** "permuted-mnist" as "Permuted MNIST". */
export const titleOf = (benchmark: string) =>
  benchmark
    .replace(/k?mnist|cifar|\b\w/g, (part) => part.toUpperCase())
    .replace("-", " ")
    .replace("CIFAR", "CIFAR-");

/** Methods down, benchmarks across. */
export function grid(
  benchmarks: string[],
  entries: Entry[],
  cell: (of: Row, benchmark: string) => Cell = accuracy,
): Cell[][] {
  return [
    ["", ...benchmarks.map(titleOf)],
    ...entries.map(([title, method, options]) => [
      title,
      ...benchmarks.map((benchmark) => cell(row(benchmark, method, options), benchmark)),
    ]),
  ];
}

/** The same with accuracies, after the floats that each method stores on the first benchmark. */
export function gridWithFloats(benchmarks: [string, ...string[]], entries: Entry[]): Cell[][] {
  const sizes = grid([benchmarks[0]], entries, floats);
  return grid(benchmarks, entries).map((line, i) =>
    line.toSpliced(1, 0, i === 0 ? "Floats" : (sizes[i]?.[1] ?? "")),
  );
}

/** The entries, all with some more options. */
export const withOptions = (more: Options, entries: Entry[]): Entry[] =>
  entries.map(([title, method, options]) => [title, method, { ...options, ...more }]);
