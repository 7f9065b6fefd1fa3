import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Plugin } from "vite";
import { type Measured, RESULTS_FILE, type Results } from "../src/results/summary.ts";

const FOLDER = join(import.meta.dirname, "../../results");

type RowFile = Measured & { runs: { curve?: number[] }[] };

const read = <Contents>(path: string): Contents =>
  JSON.parse(readFileSync(join(FOLDER, path), "utf8"));

function summarise({ accuracy, std, floats, seeds, runs }: RowFile): Measured {
  const meanAt = (world: number) =>
    runs.reduce((sum, run) => sum + (run.curve?.[world] ?? Number.NaN), 0) / runs.length;
  const curve = runs[0]?.curve?.map((_, world) => Number(meanAt(world).toFixed(4)));
  return { accuracy, std, floats, seeds, curve };
}

/** Gathers `results/` into one small file, which the page fetches when its figures come near. */
export function resultsSummary(): Plugin {
  return {
    name: "results-summary",
    apply: (_, { isPreview }) => !isPreview,
    configResolved({ publicDir }) {
      const rows = readdirSync(FOLDER, { recursive: true, encoding: "utf8" })
        .filter(
          (path) => path.endsWith(".json") && ![".", "speed", "locks"].includes(dirname(path)),
        )
        .sort()
        .map((path) => [path.replace(/\.json$/, ""), summarise(read(path))]);
      const results: Results = {
        ours: Object.fromEntries(rows),
        published: read("published.json"),
      };
      const path = join(publicDir, RESULTS_FILE);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, JSON.stringify(results));
    },
  };
}
