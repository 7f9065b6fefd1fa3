// A part is one set of measurements that are compared with each other, and so made together.
import { join } from "node:path";
import { execute, root } from "../harness/commands.ts";

export const presets = ["paper", "plus"] as const;
export type Preset = (typeof presets)[number];

/** Numbers by name. Costs are in seconds or bytes. */
export type Figures = Record<string, number>;

/** Each figure as it came out in each round, named "TRIAL FIGURE". */
export type Rounds = Record<string, number[]>;

export interface Setup {
  mnist: string;
  rounds: number;
  /** The tree of an earlier commit, to run beside this one. */
  earlier: string | undefined;
}

export interface Measured {
  figures: Rounds;
  /** Other people's programs, with their versions. */
  software: string[];
}

/** A figure, or NaN if it was not measured. */
export type Lookup = (name: string) => number;

/** A figure's median and spread, as a table shows them. */
export type Show = (figure: string | ((lookup: Lookup) => number), unit: Unit) => string;
export type Unit = (value: number) => string;

export interface Part {
  name: string;
  /** Stages of `prepare`. */
  needs: string[];
  measure(setup: Setup): Promise<Measured>;
  /** The first line is the header. */
  table(show: Show, names: string[]): string[][];
  /** Lines for the table of ratios on MNIST, which has a column for each preset. */
  presetRatios?: Record<string, (figure: Lookup, preset: Preset) => number>;
  /** Lines for the table of ratios on embeddings. */
  ratios?: Record<string, (figure: Lookup) => number>;
}

export type Trial = readonly [name: string, run: () => Figures | Promise<Figures>];

/** The fewest rounds whose median one slow measurement cannot decide. */
export const enoughRounds = 3;

/** Runs the trials in turn, round after round, so that a slow spell of the machine hits them all. */
export async function inTurns(rounds: number, trials: Trial[]): Promise<Rounds> {
  const figures: Rounds = {};
  for (let round = 1; round <= rounds; round++) {
    for (const [trial, run] of trials) {
      console.error(`round ${round} of ${rounds}: ${trial}`);
      for (const [figure, value] of Object.entries(await run())) {
        const name = `${trial} ${figure}`;
        figures[name] = [...(figures[name] ?? []), value];
      }
    }
  }
  return figures;
}

/** Where a build's programs are, and under which path the benchmark's page finds its modules. */
export interface Build {
  tree: string;
  path: string;
}

export const thisBuild: Build = { tree: root, path: "" };
export const earlierPrefix = "earlier ";

/** A trial of this build, and right after it the same of any earlier one. */
export function ofEachBuild(
  { earlier }: Setup,
  name: string,
  run: (build: Build) => Figures | Promise<Figures>,
): Trial[] {
  const own: Trial = [name, () => run(thisBuild)];
  if (earlier === undefined) return [own];
  return [own, [earlierPrefix + name, () => run({ tree: earlier, path: "/earlier" })]];
}

/** Runs a program under build/native/ that prints JSON. */
export const runNative = <Output>(
  build: Build,
  program: string,
  ...args: (string | number)[]
): Output => JSON.parse(execute(join(build.tree, "build/native", program), args.map(String)));
