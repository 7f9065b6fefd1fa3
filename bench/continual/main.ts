import { existsSync } from "node:fs";
import { join } from "node:path";
import { count, execute, root } from "../harness/commands.ts";
import { order, ours, peer, publish, runPart } from "../harness/part.ts";
import { type Table, textOf } from "./cells.ts";
import { findDataSet, provide } from "./data.ts";
import { distinct, type Job, jobsOf } from "./jobs.ts";
import type { Row } from "./rows.ts";
import { keyOf, type Run, type Runs, savedRuns } from "./runs.ts";
import { tablesOfParts } from "./tables.ts";

const folders = new Map<string, Promise<string>>();

function folderOf({ dataSet }: Row): Promise<string> {
  const given = join(order().data ?? "", dataSet);
  const env =
    order().data && existsSync(given) ? { [`ATLAS_${dataSet.toUpperCase()}`]: given } : {};
  const folder = folders.get(dataSet) ?? provide(findDataSet(dataSet), { ...process.env, ...env });
  folders.set(dataSet, folder);
  return folder;
}

async function measure(row: Row, seed: number): Promise<Run> {
  const onCifar = row.dataSet.startsWith("cifar");
  const { runs, peakBytes } = JSON.parse(
    execute(join(root, "build/native/atlas"), [
      ...["bench", ...row.arguments, "--json", "--first-seed", `${seed}`],
      ...["--data", await folderOf(row)],
      ...(process.env.ATLAS_JOBS ? ["--threads", process.env.ATLAS_JOBS] : []),
      ...(onCifar ? ["--cache", join(order().cache, "cifar-features")] : []),
    ]),
  );
  // Seconds belong to the machine, and the tasks' own accuracies would be most of a file.
  const { learnSeconds, scoreSeconds, taskAccuracies, ...run } = runs[0];
  return run.curve || onCifar ? { ...run, peakBytes } : run;
}

async function completed(jobs: Job[]): Promise<Runs> {
  const runs: Runs = {};
  for (const { row, seeds } of jobs) {
    // The other methods are fixed by their papers, and take hours.
    const keep = row.id.includes("/atlas-plus") ? ours : peer;
    for (let seed = 0; seed < seeds; seed++) {
      runs[keyOf(row, seed)] = await keep(keyOf(row, seed), () => measure(row, seed));
    }
  }
  return runs;
}

async function compare(jobs: Job[], seeds: number): Promise<void> {
  const saved = savedRuns();
  const shown = (run?: Run) => (run ? (100 * run.accuracy).toFixed(2) : "");
  const rows = [["", "Accuracy", "Saved"]];
  for (const { row } of jobs) {
    for (let seed = 0; seed < seeds; seed++) {
      const key = keyOf(row, seed);
      rows.push([key, shown(await ours(key, () => measure(row, seed))), shown(saved[key])]);
    }
  }
  publish(order().part, rows);
}

async function measureTables(tables: Table[]): Promise<void> {
  const jobs = distinct(tables.flatMap(jobsOf));
  const { only, seeds } = order().options;
  if (only !== undefined) {
    const chosen = jobs.filter(({ row }) => new RegExp(only).test(row.id));
    if (chosen.length === 0) throw new Error(`no row of ${order().part} matches ${only}`);
    return compare(chosen, count("seeds", seeds) ?? 1);
  }
  if (seeds !== undefined) throw new Error("--seeds goes with --only");
  const runs = await completed(jobs);
  for (const table of tables) {
    publish(table.name, textOf(table, runs), table.seeds > 1 ? `${table.seeds} seeds` : "one seed");
  }
}

await runPart(
  Object.fromEntries(
    Object.entries(tablesOfParts).map(([part, tables]) => [part, () => measureTables(tables)]),
  ),
);
