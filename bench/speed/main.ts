import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { count, execute, reportFailure, root } from "../harness/commands.ts";
import { findDataSet, provide } from "../continual/data.ts";
import { writeAtomically } from "../harness/files.ts";
import { withMarkedTables } from "../harness/markdown.ts";
import { enoughRounds, type Part, type Setup } from "./part.ts";
import { allTables, comparisonTable, parts, partTable, ratioTables, save } from "./report.ts";

const names = parts.map((part) => part.name).join(", ");
const usage = `Usage: scripts/speed [PART...] [OPTIONS]

Measures the parts named, or all, and rewrites their tables in docs/speed.md. Keep the machine
otherwise idle.

  --text DIR         CLINC150's files, as in docs/embeddings.md; needed until they are embedded
  --against COMMIT   also builds and runs that commit, and prints how each figure has changed
  --rounds N         how often each trial runs (${enoughRounds})
  --results DIR      keep results there, and leave the docs alone

scripts/speed docs   rewrites the tables from results/speed/, and measures nothing

Parts: ${names}`;

function findPart(name: string): Part {
  const part = parts.find((each) => each.name === name);
  if (!part) throw new Error(`unknown part '${name}'; expected one of ${names}`);
  return part;
}

/** All before the first measurement, which a compiler must not disturb. */
function prepare(chosen: Part[], text = "", commit = ""): void {
  const needed = new Set(chosen.flatMap((part) => part.needs));
  const stages = ["native", "python", "embeddings", "browser"].filter((stage) => needed.has(stage));
  const { status } = spawnSync(join(import.meta.dirname, "prepare"), stages, {
    stdio: ["ignore", process.stderr, "inherit"],
    env: { ...process.env, TEXT_FOLDER: text && resolve(text), EARLIER_COMMIT: commit },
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
      text,
      against: text,
      rounds: text,
      results: text,
      help: { type: "boolean" },
    },
  });
  const folder = values.results ?? join(root, "results/speed");
  if (values.help) return console.log(usage);
  if (positionals[0] === "docs") return writeDocs(folder);

  const chosen = positionals.length > 0 ? positionals.map(findPart) : parts;
  const commit =
    values.against && execute("git", ["-C", root, "rev-parse", "--short=7", values.against]).trim();
  const setup: Setup = {
    rounds: count("rounds", values.rounds) ?? enoughRounds,
    earlier: commit ? join(root, "build/speed/against", commit) : undefined,
    mnist: await provide(findDataSet("mnist")),
  };
  prepare(chosen, values.text, commit);
  for (const part of chosen) {
    const start = performance.now();
    const measured = await part.measure(setup);
    save(folder, part, measured);
    if (!values.results) writeDocs(folder);
    console.error(
      `==> speed ${part.name}: done in ${Math.round((performance.now() - start) / 1000)} s`,
    );
    console.log(`\n${partTable(folder, part)}\n`);
    if (commit) console.log(`${comparisonTable(measured.figures)}\n`);
  }
  console.log([...ratioTables(folder, chosen).values()].join("\n\n"));
}

await main().catch(reportFailure);
