// The files under results/. docs/benchmarks.md describes them.
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { accuracyOf, floatsOf } from "./figures.ts";
import { withLock, writeAtomically } from "../harness/files.ts";
import type { Row } from "./rows.ts";

/** One seed, as `atlas bench --json` reports it, and where it came from. */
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
  /** The checkout's commit when the run was made, with "-dirty" if files differed from it. */
  commit?: string;
  /** The command was given with --atlas, so it may have been built from other code. */
  prebuilt?: true;
  /** Where `commit` is not known: the first commit whose results/ holds this run. */
  recordedIn?: string;
}

interface RowFile {
  command: string;
  runs: Run[];
}

export class RepeatedSeed extends Error {}

const commandOf = (row: Row) => `atlas bench ${row.arguments.join(" ")}`;
const remedy = "run its row again with --fresh";

const isRun = ({ seed, accuracy, floats }: Run) =>
  Number.isInteger(seed) && seed >= 0 && Number.isFinite(accuracy) && Number.isFinite(floats);

function parse(text: string): RowFile | undefined {
  try {
    const saved: RowFile = JSON.parse(text);
    return typeof saved.command === "string" && saved.runs.every(isRun) ? saved : undefined;
  } catch {
    return undefined;
  }
}

const bySeed = (runs: Run[]) => runs.toSorted((a, b) => a.seed - b.seed);

function fileOf(row: Row, runs: Run[]): string {
  const { mean, std, seeds } = accuracyOf(runs);
  const summary = {
    command: commandOf(row),
    seeds,
    accuracy: Number(mean.toFixed(6)),
    std: Number(std.toFixed(6)),
    floats: Math.round(floatsOf(runs)),
  };
  // One line a seed keeps a diff readable.
  const lines = runs.map((each) => JSON.stringify(each)).join(",\n");
  return `${JSON.stringify(summary).slice(0, -1)},"runs":[\n${lines}\n]}\n`;
}

export class Store {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** The runs whose seed is below `seeds`, in order. None count if the row's command has changed. */
  runs(row: Row, seeds = Number.POSITIVE_INFINITY): Run[] {
    const path = this.#path(row);
    if (!existsSync(path)) return [];
    const saved = parse(readFileSync(path, "utf8"));
    if (!saved) throw new Error(`${path}: is not a result file; ${remedy}`);
    if (saved.command !== commandOf(row)) return [];
    const runs = bySeed(saved.runs);
    const repeated = runs.find((run, i) => run.seed === runs[i - 1]?.seed);
    if (repeated) throw new Error(`${path}: holds seed ${repeated.seed} twice; ${remedy}`);
    return runs.filter((run) => run.seed < seeds);
  }

  has(row: Row, seed: number): boolean {
    return this.runs(row).some((run) => run.seed === seed);
  }

  /** Several processes may add at once. The first run of a seed stays, and a second is refused. */
  add(row: Row, run: Run): void {
    this.#change(row, (path) => {
      if (this.has(row, run.seed)) throw new RepeatedSeed(`${path}: has seed ${run.seed} already`);
      writeAtomically(path, fileOf(row, bySeed([...this.runs(row), run])));
    });
  }

  clear(row: Row): void {
    this.#change(row, (path) => rmSync(path, { force: true }));
  }

  #change(row: Row, change: (path: string) => void): void {
    const path = this.#path(row);
    mkdirSync(dirname(path), { recursive: true });
    withLock(path, () => change(path));
  }

  #path(row: Row): string {
    return join(this.#folder, `${row.id}.json`);
  }
}
