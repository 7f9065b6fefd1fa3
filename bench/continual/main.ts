import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { count, execute, reportFailure, root } from "../harness/commands.ts";
import { findDataSet, provide } from "./data.ts";
import { render, withTables } from "./docs.ts";
import { withLock, writeAtomically } from "../harness/files.ts";
import { distinct, type Job, jobsOf } from "./jobs.ts";
import { commitOf } from "../harness/origin.ts";
import { withHeadline } from "./readme.ts";
import type { Row } from "./rows.ts";
import { RepeatedSeed, type Run, Store } from "./store.ts";
import { tables } from "./tables.ts";

const usage = `Usage: scripts/reproduce TARGET... [OPTIONS]

A TARGET is "all", a table, or a row such as split-mnist/atlas. Only the runs that are missing
are made, so the same command resumes after an interruption.

  --fresh          forget the targets' results first
  --only REGEX     only the rows whose name matches
  --seeds N        this many seeds, in place of each table's own
  --list           name the rows and their seeds, and run nothing
  --results DIR    keep results there, and leave the docs alone
  --cache DIR      keep CIFAR's patch features there (build/features): 3 GB for Table 3
  --threads N      threads for each run (all cores)
  --atlas FILE     use this command, and build none

scripts/reproduce data NAME   finds or fetches a data set, such as kmnist, and prints its folder
scripts/reproduce docs        rewrites the tables of README.md and docs/results.md from results/

Tables: ${tables.map((table) => table.name).join(", ")}`;

function jobsFor(target: string): Job[] {
  const jobs = tables.flatMap((table) =>
    jobsOf(table).filter(({ row }) => ["all", table.name, row.id].includes(target)),
  );
  if (jobs.length > 0) return jobs;
  throw new Error(`unknown table or row '${target}'; see --help, or \`all --list\` for the rows`);
}

function measure(atlas: string, args: string[]): Run {
  const { runs, peakBytes } = JSON.parse(execute(atlas, ["bench", ...args, "--json"]));
  // Seconds belong to the machine, and the tasks' own accuracies would be most of a file.
  const { learnSeconds, scoreSeconds, taskAccuracies, ...run } = runs[0];
  return run.curve || args[0]?.includes("cifar") ? { ...run, peakBytes } : run;
}

interface Runner {
  threads: number;
  command?: string;
  cache: string;
}

/** Runs take hours, and a rebuild meanwhile must not change the code that they are credited to. */
function buildOwnCopy(): string {
  execute(join(root, "scripts/build"), ["native"]);
  const copy = join(root, `build/native/atlas-reproduce-${process.pid}`);
  copyFileSync(join(root, "build/native/atlas"), copy);
  process.on("exit", () => rmSync(copy, { force: true }));
  return copy;
}

/** False if another script has finished the same seed meanwhile. */
function record(store: Store, row: Row, run: Run): boolean {
  try {
    store.add(row, run);
    return true;
  } catch (error) {
    if (error instanceof RepeatedSeed) return false;
    throw error;
  }
}

async function complete(jobs: Job[], store: Store, { threads, command, cache }: Runner) {
  const missing = jobs
    .flatMap(({ row, seeds }) => Array.from({ length: seeds }, (_, seed) => ({ row, seed })))
    .filter(({ row, seed }) => !store.has(row, seed));
  if (missing.length === 0) return console.error("Nothing is missing. --fresh runs it again.");
  // First, so that missing data stops the script now and not hours from now.
  const folders = new Map<string, string>();
  for (const name of new Set(missing.map(({ row }) => row.dataSet))) {
    folders.set(name, await provide(findDataSet(name)));
  }
  const origin = { commit: commitOf(root), ...(command ? { prebuilt: true as const } : {}) };
  const atlas = command ?? buildOwnCopy();
  // Seed by seed, so that every cell has a figure early.
  missing.sort((a, b) => a.seed - b.seed);
  for (const [i, { row, seed }] of missing.entries()) {
    // Another script may have got there since the list was made.
    if (store.has(row, seed)) continue;
    const run = measure(atlas, [
      ...row.arguments,
      ...["--data", `${folders.get(row.dataSet)}`],
      ...(row.dataSet.startsWith("cifar") ? ["--cache", cache] : []),
      ...["--first-seed", `${seed}`, "--threads", `${threads}`],
    ]);
    const outcome = record(store, row, { ...run, ...origin })
      ? `${(100 * run.accuracy).toFixed(2)}%`
      : "another script recorded it first";
    console.error(`[${i + 1}/${missing.length}] ${row.id}, seed ${seed}: ${outcome}`);
  }
}

function writeDocs(store: Store): void {
  const rewrite = (name: string, fill: (page: string) => string) => {
    const path = join(root, name);
    withLock(path, () => writeAtomically(path, fill(readFileSync(path, "utf8"))));
  };
  rewrite("docs/results.md", (page) => withTables(page, tables, store));
  rewrite("README.md", (page) => withHeadline(page, store));
}

async function main(): Promise<void> {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  const { values, positionals: targets } = parseArgs({
    allowPositionals: true,
    options: {
      ...{ only: text, seeds: text, results: text, threads: text, atlas: text, cache: text },
      ...{ fresh: flag, list: flag, help: flag },
    },
  });
  const store = new Store(values.results ?? join(root, "bench/continual/results"));
  if (values.help || targets.length === 0) return console.log(usage);
  if (targets[0] === "data") return console.log(await provide(findDataSet(targets[1] ?? "")));
  if (targets[0] === "docs") return writeDocs(store);

  const seeds = count("seeds", values.seeds);
  const threads = count("threads", values.threads) ?? availableParallelism();
  const only = new RegExp(values.only ?? "");
  const jobs = distinct(targets.flatMap(jobsFor))
    .filter(({ row }) => only.test(row.id))
    .map((job) => ({ row: job.row, seeds: seeds ?? job.seeds }));
  if (jobs.length === 0) throw new Error(`no row of ${targets.join(", ")} matches ${only}`);
  if (values.list) {
    for (const job of jobs)
      console.log(`${job.row.id}  ${store.runs(job.row, job.seeds).length}/${job.seeds}`);
    return;
  }
  if (values.fresh) for (const { row } of jobs) store.clear(row);
  const cache = values.cache ?? join(root, "build/features");
  await complete(jobs, store, { threads, command: values.atlas, cache });
  if (!values.results) writeDocs(store);
  for (const table of tables.filter(({ name }) => targets.includes(name))) {
    console.log(`${render({ ...table, seeds: seeds ?? table.seeds }, store)}\n`);
  }
}

await main().catch(reportFailure);
