// The files under results/speed/, and the tables of docs/speed.md that are made of them.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { availableParallelism, cpus, type } from "node:os";
import { join } from "node:path";
import { markdownTable } from "../reproduction/markdown.ts";
import { writeAtomically } from "../reproduction/store.ts";
import { type Lookup, type Measured, type Part, presets } from "./part.ts";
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
}

export function save(folder: string, part: Part, { figures, software }: Measured): void {
  const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${type()}`;
  const rounded = (_: string, value: unknown) =>
    typeof value === "number" ? Number(value.toPrecision(5)) : value;
  mkdirSync(folder, { recursive: true });
  const text = JSON.stringify({ machine, software, figures } satisfies Saved, rounded, 2);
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

export function partTable(folder: string, part: Part): string {
  const saved = load(folder, part);
  const table = markdownTable(part.table(lookupIn(saved), Object.keys(saved.figures)));
  return `${table}\n\n${[saved.machine, ...saved.software].join("; ")}: \`scripts/speed ${part.name}\``;
}

export function targetsTable(folder: string, among: Part[]): string {
  const lines = among.flatMap((part) =>
    part.targets.map(({ title, bound: [side, limit], ratio }) => {
      const ratios = presets.map((preset) => ratio(lookupIn(load(folder, part)), preset));
      const missed = (value: number) => (side === "at least" ? value < limit : value > limit);
      const cells = ratios.map((value) => times(value) + (missed(value) ? ", **missed**" : ""));
      return [title, `${side} ${times(limit)}`, ...cells];
    }),
  );
  return markdownTable([["", "Target", ...presets], ...lines]);
}

export const allTables = (folder: string) =>
  new Map([
    ["targets", targetsTable(folder, parts)],
    ...parts.map((part) => [part.name, partTable(folder, part)] as const),
  ]);
