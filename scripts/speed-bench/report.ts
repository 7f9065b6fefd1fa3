// The files under results/speed/, and the tables of docs/speed.md that are made of them.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { availableParallelism, cpus, type } from "node:os";
import { join } from "node:path";
import { writeAtomically } from "../reproduction/files.ts";
import { markdownTable } from "../reproduction/markdown.ts";
import {
  enoughRounds,
  type Lookup,
  type Measured,
  type Part,
  presets,
  type Target,
} from "./part.ts";
import { browser } from "./parts/browser.ts";
import { builds } from "./parts/builds.ts";
import { growth } from "./parts/growth.ts";
import { kernels } from "./parts/kernels.ts";
import { native } from "./parts/native.ts";
import { training } from "./parts/training.ts";
import { worlds } from "./parts/worlds.ts";
import { times } from "./units.ts";

export const parts: Part[] = [native, browser, training, worlds, growth, builds, kernels];

interface Saved extends Measured {
  machine: string;
  /** Each figure is the median of so many. A file without it holds the best of its rounds. */
  rounds?: number;
}

export function save(
  folder: string,
  part: Part,
  { figures, software }: Measured,
  rounds: number,
): void {
  const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${type()}`;
  const rounded = (_: string, value: unknown) =>
    typeof value === "number" ? Number(value.toPrecision(5)) : value;
  mkdirSync(folder, { recursive: true });
  const text = JSON.stringify({ machine, rounds, software, figures } satisfies Saved, rounded, 2);
  writeAtomically(join(folder, `${part.name}.json`), `${text}\n`);
}

function load(folder: string, part: Part): Saved {
  const path = join(folder, `${part.name}.json`);
  if (!existsSync(path)) return { machine: "Not measured", software: [], figures: {} };
  return JSON.parse(readFileSync(path, "utf8"));
}

const lookupIn =
  ({ figures }: Saved): Lookup =>
  (name) =>
    figures[name] ?? Number.NaN;

function methodOf({ rounds, figures }: Saved): string[] {
  if (Object.keys(figures).length === 0) return [];
  if (rounds === undefined) return ["the best of its rounds"];
  return [rounds === 1 ? "one round" : `the median of ${rounds} rounds`];
}

export function partTable(folder: string, part: Part): string {
  const saved = load(folder, part);
  const table = markdownTable(part.table(lookupIn(saved), Object.keys(saved.figures)));
  const conditions = [saved.machine, ...saved.software, ...methodOf(saved)];
  return `${table}\n\n${conditions.join("; ")}: \`scripts/speed ${part.name}\``;
}

function verdict(ratio: number, [side, limit]: Target["bound"], { rounds }: Saved): string {
  if (Number.isNaN(ratio)) return times(ratio);
  if (side === "at least" ? ratio < limit : ratio > limit) return `${times(ratio)}, **missed**`;
  // One slow measurement of the other side would be enough to meet the target.
  return rounds !== undefined && rounds < enoughRounds ? "**unconfirmed**" : times(ratio);
}

export function targetsTable(folder: string, among: Part[]): string {
  const lines = among.flatMap((part) => {
    const saved = load(folder, part);
    return part.targets.map(({ title, bound, ratio }) => [
      title,
      `${bound[0]} ${times(bound[1])}`,
      ...presets.map((preset) => verdict(ratio(lookupIn(saved), preset), bound, saved)),
    ]);
  });
  return markdownTable([["", "Target", ...presets], ...lines]);
}

export const allTables = (folder: string) =>
  new Map([
    ["targets", targetsTable(folder, parts)],
    ...parts.map((part) => [part.name, partTable(folder, part)] as const),
  ]);
