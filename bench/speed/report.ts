// The files under results/speed/, and the tables of docs/speed.md that are made of them.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { availableParallelism, cpus, type } from "node:os";
import { join } from "node:path";
import { writeAtomically } from "../harness/files.ts";
import { markdownTable } from "../harness/markdown.ts";
import { median } from "../harness/statistics.ts";
import {
  earlierPrefix,
  type Lookup,
  type Measured,
  type Part,
  presets,
  type Rounds,
  type Show,
} from "./part.ts";
import { browser } from "./parts/browser.ts";
import { builds } from "./parts/builds.ts";
import { embeddings } from "./parts/embeddings.ts";
import { growth } from "./parts/growth.ts";
import { kernels } from "./parts/kernels.ts";
import { native } from "./parts/native.ts";
import { neighbours } from "./parts/neighbours.ts";
import { shortcuts } from "./parts/shortcuts.ts";
import { sizes } from "./parts/sizes.ts";
import { training } from "./parts/training.ts";
import { turns } from "./parts/turns.ts";
import { worlds } from "./parts/worlds.ts";
import { times } from "./units.ts";

export const parts: Part[] = [
  browser,
  neighbours,
  embeddings,
  sizes,
  turns,
  worlds,
  native,
  growth,
  builds,
  kernels,
  training,
  shortcuts,
];

interface Saved extends Measured {
  machine: string;
}

/** Without the figures of an earlier build. */
export function save(folder: string, part: Part, { figures, software }: Measured): void {
  const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${type()}`;
  const shortened = (name: string, value: unknown) => {
    if (name.startsWith(earlierPrefix)) return undefined;
    return typeof value === "number" ? Number(value.toPrecision(4)) : value;
  };
  mkdirSync(folder, { recursive: true });
  const text = JSON.stringify({ machine, software, figures } satisfies Saved, shortened, 2);
  const oneLineEach = text.replace(/\[[^\]"]*\]/g, (list) =>
    list.replace(/\s/g, "").replaceAll(",", ", "),
  );
  writeAtomically(join(folder, `${part.name}.json`), `${oneLineEach}\n`);
}

function load(folder: string, part: Part): Saved {
  const path = join(folder, `${part.name}.json`);
  if (!existsSync(path)) return { machine: "Not measured", software: [], figures: {} };
  return JSON.parse(readFileSync(path, "utf8"));
}

const roundsIn = (figures: Rounds) => Object.values(figures)[0]?.length ?? 0;

/** A ratio is taken within each round. The spread is half the range, as a share of the median. */
export function showing(figures: Rounds): Show {
  return (figure, unit) => {
    const values = Array.from({ length: roundsIn(figures) }, (_, round) => {
      // JSON has null for a figure that the platform cannot measure.
      const lookup: Lookup = (name) => figures[name]?.[round] ?? Number.NaN;
      return typeof figure === "string" ? lookup(figure) : figure(lookup);
    });
    const spread = Math.round((50 * (Math.max(...values) - Math.min(...values))) / median(values));
    return unit(median(values)) + (spread > 0 ? ` ±${spread}%` : "");
  };
}

export function partTable(folder: string, part: Part): string {
  const { machine, software, figures } = load(folder, part);
  if (roundsIn(figures) === 0) return `\`scripts/speed ${part.name}\` fills in this table.`;
  const table = markdownTable(part.table(showing(figures), Object.keys(figures)));
  const rounds = roundsIn(figures) > 1 ? [`${roundsIn(figures)} rounds`] : [];
  return `${table}\n\n${[machine, ...software, ...rounds].join("; ")}: \`scripts/speed ${part.name}\``;
}

export function ratioTables(folder: string, among: Part[]): Map<string, string> {
  const onMnist = [["", ...presets]];
  const onEmbeddings = [["", "Ratio"]];
  for (const part of among) {
    const { figures } = load(folder, part);
    if (roundsIn(figures) === 0) continue;
    const show = showing(figures);
    for (const [title, ratio] of Object.entries(part.presetRatios ?? {})) {
      onMnist.push([
        title,
        ...presets.map((preset) => show((figure) => ratio(figure, preset), times)),
      ]);
    }
    for (const [title, ratio] of Object.entries(part.ratios ?? {})) {
      onEmbeddings.push([title, show(ratio, times)]);
    }
  }
  const tables = Object.entries({ "mnist-ratios": onMnist, "embeddings-ratios": onEmbeddings });
  return new Map(
    tables
      .filter(([, lines]) => lines.length > 1)
      .map(([name, lines]) => [name, markdownTable(lines)]),
  );
}

/** Each figure of this build over the same of the earlier one. */
export function comparisonTable(figures: Rounds): string {
  const show = showing(figures);
  const lines = Object.keys(figures)
    .filter((name) => earlierPrefix + name in figures)
    .map((name) => [name, show((figure) => figure(name) / figure(earlierPrefix + name), times)]);
  return markdownTable([["", "Now, over the earlier build"], ...lines]);
}

export const allTables = (folder: string) =>
  new Map([
    ...ratioTables(folder, parts),
    ...parts.map((part) => [part.name, partTable(folder, part)] as const),
  ]);
