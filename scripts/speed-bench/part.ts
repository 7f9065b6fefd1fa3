// A part is one set of measurements that are compared with each other, and so made together.
import { join } from "node:path";
import { execute, root } from "../reproduction/commands.ts";
import { median } from "../reproduction/statistics.ts";

export const presets = ["paper", "plus"] as const;
export type Preset = (typeof presets)[number];

/** Numbers by name. Costs are in seconds or bytes. */
export type Figures = Record<string, number>;

export interface Setup {
  mnist: string;
  python: string;
  /** The neuron in NumPy, to compare with. */
  reference: string | undefined;
  rounds: number;
}

export interface Measured {
  figures: Figures;
  /** Other people's programs, with their versions. */
  software: string[];
}

/** A line of the targets' table. */
export interface Target {
  title: string;
  bound: ["at least" | "at most", number];
  ratio(figure: Lookup, preset: Preset): number;
}

/** A saved figure, or NaN if it was not measured. */
export type Lookup = (name: string) => number;

export interface Part {
  name: string;
  /** Stages of `prepare`. */
  needs(setup: Setup): string[];
  measure(setup: Setup): Promise<Measured>;
  /** The first line is the header. */
  table(figure: Lookup, names: string[]): string[][];
  targets: Target[];
}

export const prefixed = (prefix: string, figures: Figures): Figures =>
  Object.fromEntries(Object.entries(figures).map(([name, value]) => [`${prefix} ${name}`, value]));

/** The fewest rounds whose median one slow measurement cannot decide. */
export const enoughRounds = 3;

/**
 * Runs the trials in turn, round after round, so that a slow spell of the machine hits them all.
 * Keeps the median of each figure, named "TRIAL FIGURE".
 */
export async function medianOf(
  rounds: number,
  trials: Record<string, () => Figures | Promise<Figures>>,
): Promise<Figures> {
  const samples = new Map<string, number[]>();
  for (let round = 1; round <= rounds; round++) {
    for (const [trial, run] of Object.entries(trials)) {
      console.error(`round ${round} of ${rounds}: ${trial}`);
      for (const [name, value] of Object.entries(prefixed(trial, await run()))) {
        // JSON has null for a figure that the platform cannot measure.
        samples.set(name, [...(samples.get(name) ?? []), value ?? Number.NaN]);
      }
    }
  }
  return Object.fromEntries([...samples].map(([name, values]) => [name, median(values)]));
}

/** Runs a program under build/native/ that prints JSON. */
export const runNative = <Output>(program: string, ...args: (string | number)[]): Output =>
  JSON.parse(execute(join(root, "build/native", program), args.map(String)));
