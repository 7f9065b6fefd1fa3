import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Plugin } from "vite";
import { accuracyOf, curveOf, floatsOf, leadOf } from "../../bench/continual/figures.ts";
import published from "../../bench/continual/published.json" with { type: "json" };
import { type Run, type Runs, runsOf, savedRuns } from "../../bench/continual/runs.ts";
import { allRows } from "../../bench/continual/tables.ts";
import {
  LEADERS,
  type Measured,
  RESULTS_FILE,
  type Results,
  RIVALS,
} from "../src/results/summary.ts";

/** The docs' own rows, seeds and arithmetic. Nothing is rounded, or a last digit could differ. */
export function summarise(saved: Runs): Results {
  const byRow = new Map(allRows.map(({ row, seeds }) => [row.id, runsOf(saved, row, seeds)]));

  function leadsOf(id: string, runs: Run[]): Measured["leads"] {
    const [benchmark, row] = id.split("/");
    if (!LEADERS.some((leader) => leader === row)) return undefined;
    const leads = RIVALS.flatMap((rival) => {
      const { mean, seeds } = leadOf(runs, byRow.get(`${benchmark}/${rival}`) ?? []);
      return seeds > 0 ? [[rival, mean] as const] : [];
    });
    return Object.fromEntries(leads);
  }

  const ours: Results["ours"] = {};
  for (const [id, runs] of [...byRow].sort(([a], [b]) => a.localeCompare(b, "en"))) {
    if (runs.length === 0) continue;
    const { mean: accuracy, std, seeds } = accuracyOf(runs);
    const [floats, curve] = [floatsOf(runs), curveOf(runs)];
    ours[id] = { accuracy, std, seeds, floats, curve, leads: leadsOf(id, runs) };
  }
  return { ours, published };
}

/** Gathers the saved runs into one small file, which the page fetches when its figures come near. */
export function resultsSummary(): Plugin {
  return {
    name: "results-summary",
    apply: (_, { isPreview }) => !isPreview,
    configResolved({ publicDir }) {
      const path = join(publicDir, RESULTS_FILE);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, JSON.stringify(summarise(savedRuns())));
    },
  };
}
