import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { count, reportFailure, root } from "../reproduction/commands.ts";
import { findDataSet, provide } from "../reproduction/data.ts";
import { writeAtomically } from "../reproduction/files.ts";
import { withMarkedTables } from "../reproduction/markdown.ts";
import { enoughRounds, type Part, type Setup } from "./part.ts";
import { ownPython } from "./python.ts";
import { allTables, parts, partTable, save, targetsTable } from "./report.ts";

const names = parts.map((part) => part.name).join(", ");
const usage = `Usage: scripts/speed [PART...] [OPTIONS]

Measures the parts named, or all, and rewrites their tables in docs/speed.md. Keep the machine
otherwise idle.

  --reference FILE   the neuron in NumPy, to compare with; docs/speed.md says how it is called
  --python FILE      a Python with NumPy, in place of conda-forge's
  --rounds N         how often each trial runs (${enoughRounds}); with fewer, no target counts as met
  --results DIR      keep results there, and leave the docs alone

scripts/speed docs   rewrites the tables from results/speed/, and measures nothing

Parts: ${names}`;

function findPart(name: string): Part {
  const part = parts.find((each) => each.name === name);
  if (!part) throw new Error(`unknown part '${name}'; expected one of ${names}`);
  return part;
}

/** All before the first measurement, which a compiler must not disturb. */
function prepare(chosen: Part[], setup: Setup): void {
  const stages = new Set(chosen.flatMap((part) => part.needs(setup)));
  const script = join(import.meta.dirname, "prepare");
  const { status } = spawnSync(script, [...stages], {
    stdio: ["ignore", process.stderr, "inherit"],
  });
  if (status !== 0) throw new Error("the benchmark could not be built");
}

function writeDocs(folder: string): void {
  const path = join(root, "docs/speed.md");
  writeAtomically(path, withMarkedTables(readFileSync(path, "utf8"), allTables(folder)));
}

async function main(): Promise<void> {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      reference: text,
      python: text,
      rounds: text,
      results: text,
      help: { type: "boolean" },
    },
  });
  const folder = values.results ?? join(root, "results/speed");
  if (values.help) return console.log(usage);
  if (positionals[0] === "docs") return writeDocs(folder);

  const chosen = positionals.length > 0 ? positionals.map(findPart) : parts;
  if (values.reference && !existsSync(values.reference)) {
    throw new Error(`${values.reference}: not found; --reference expects a Python file`);
  }
  const setup: Setup = {
    rounds: count("rounds", values.rounds) ?? enoughRounds,
    python: values.python ?? ownPython,
    reference: values.reference,
    mnist: await provide(findDataSet("mnist")),
  };
  prepare(chosen, setup);
  for (const part of chosen) {
    const start = performance.now();
    save(folder, part, await part.measure(setup), setup.rounds);
    if (!values.results) writeDocs(folder);
    console.error(
      `==> speed ${part.name}: done in ${Math.round((performance.now() - start) / 1000)} s`,
    );
    console.log(`\n${partTable(folder, part)}\n`);
  }
  if (chosen.some((part) => part.targets.length > 0)) console.log(targetsTable(folder, chosen));
}

await main().catch(reportFailure);
