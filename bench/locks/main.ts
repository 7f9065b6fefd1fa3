import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { root } from "../harness/commands.ts";
import { writeAtomically } from "../harness/files.ts";
import { markdownTable, withMarkedTables } from "../harness/markdown.ts";
import { Lab } from "./lab.ts";
import { tablesOf } from "./tables.ts";

const usage = `Usage: scripts/reproduce-locks [--faces FOLDER] [--fresh] [--atlas FILE]

Makes the runs that results/locks/ lacks, and rewrites the tables of docs/locks.md.

  --faces FOLDER   the faces from Face Synthetics
  --fresh          forget all results first
  --atlas FILE     use this command`;

const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
const { values } = parseArgs({ options: { faces: text, atlas: text, fresh: flag, help: flag } });

if (values.help) {
  console.log(usage);
} else {
  const lab = new Lab(
    values.atlas ?? join(root, "build/native/atlas"),
    values.faces,
    values.fresh ?? false,
  );
  const tables = Object.entries(tablesOf(lab)).map(
    ([name, lines]) => [name, markdownTable(lines)] as const,
  );
  const path = join(root, "docs/locks.md");
  writeAtomically(path, withMarkedTables(readFileSync(path, "utf8"), new Map(tables)));
}
