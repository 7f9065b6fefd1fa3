// Measures one part of a suite.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { availableParallelism, cpus, homedir } from "node:os";
import { dirname, join } from "node:path";
import { inPython, root, run } from "./commands.ts";
import { commitOf } from "./origin.ts";
import type { Order } from "./part.ts";
import { type Results, readResults, writeResults } from "./results.ts";
import type { Suite } from "./suites.ts";

export type Choices = Pick<Order, "data" | "fresh" | "trial" | "options">;

function write(file: string, results: Results): void {
  mkdirSync(dirname(file), { recursive: true });
  writeResults(file, results);
}

function start(suite: Suite, order: Order): void {
  const env = { ...process.env, ATLAS_BENCH: JSON.stringify(order) };
  const script = join(suite.folder, "main.py");
  if (!existsSync(script)) {
    run(process.execPath, [join(suite.folder, "main.ts")], env);
    return;
  }
  run(...inPython([script], env));
}

export function measure(suite: Suite, part: string, choices: Choices, work: string): Results {
  const kept = join(suite.folder, "results", `${part}.json`);
  const file = join(work, suite.name, `${part}${choices.trial ? ".trial" : ""}.json`);
  const commit = commitOf(root);
  const stopped = choices.fresh ? undefined : readResults(file);
  // Figures of two commits must not meet in one table. A trial's options may differ each time.
  if (choices.trial || stopped?.commit !== commit) {
    const peers = choices.fresh ? {} : { ...readResults(kept)?.peers, ...stopped?.peers };
    const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores`;
    write(file, { commit, machine, tables: {}, ours: {}, peers });
  }
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "atlas-neuron/bench");
  mkdirSync(cache, { recursive: true });
  start(suite, { part, file, cache, ...choices });

  const results = readResults(file) as Results;
  if (!choices.trial) {
    write(kept, results);
    rmSync(file);
  }
  return results;
}
