// The files under results/. docs/benchmarks.md describes them.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Row } from "./rows.ts";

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

export const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length;

export function deviation(values: number[]): number {
  const centre = mean(values);
  const squares = values.reduce((sum, value) => sum + (value - centre) ** 2, 0);
  return values.length < 2 ? 0 : Math.sqrt(squares / (values.length - 1));
}

/** So that an interruption leaves the old file or the new one, and never half of one. */
export function writeAtomically(path: string, contents: string | Uint8Array): void {
  writeFileSync(`${path}.part`, contents);
  renameSync(`${path}.part`, path);
}

const commandOf = (row: Row) => `atlas bench ${row.arguments.join(" ")}`;

export class Store {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Seeds 0, 1, … so far. Those of a row whose command has changed do not count. */
  runs(row: Row): Run[] {
    const path = this.#path(row);
    if (!existsSync(path)) return [];
    try {
      const saved: { command: string; runs: Run[] } = JSON.parse(readFileSync(path, "utf8"));
      return saved.command === commandOf(row) ? saved.runs : [];
    } catch {
      throw new Error(`${path}: is not a result file; run its row again with --fresh`);
    }
  }

  add(row: Row, run: Run): void {
    const runs = [...this.runs(row), run];
    const accuracies = runs.map((each) => each.accuracy);
    const summary = {
      command: commandOf(row),
      seeds: runs.length,
      accuracy: Number(mean(accuracies).toFixed(6)),
      std: Number(deviation(accuracies).toFixed(6)),
      floats: Math.round(mean(runs.map((each) => each.floats))),
    };
    // One line a seed keeps a diff readable.
    const lines = runs.map((each) => JSON.stringify(each)).join(",\n");
    const path = this.#path(row);
    mkdirSync(dirname(path), { recursive: true });
    writeAtomically(path, `${JSON.stringify(summary).slice(0, -1)},"runs":[\n${lines}\n]}\n`);
  }

  clear(row: Row): void {
    rmSync(this.#path(row), { force: true });
  }

  #path(row: Row): string {
    return join(this.#folder, `${row.id}.json`);
  }
}
