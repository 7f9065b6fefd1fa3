// Puts the suites' tables into the docs, each between <!-- table: SUITE/NAME --> and <!-- end -->.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./commands.ts";
import { writeAtomically } from "./files.ts";
import { readResults } from "./results.ts";
import type { Suite } from "./suites.ts";

/** Columns of figures are set to the right. */
export function markdownOf([header = [], ...body]: string[][]): string {
  const isText = (column: number) => body.some((row) => /^[[`*]*\p{L}/u.test(row[column] ?? ""));
  const rule = header.map((_, column) => (column === 0 || isText(column) ? "---" : "--:"));
  const line = (row: string[]) => `| ${row.join(" | ")} |`;
  return [line(header), `|${rule.join("|")}|`, ...body.map(line)].join("\n");
}

/** Every table by its name in the docs, with the command that made it. */
export function tablesOf(suites: Suite[]): Map<string, string> {
  const tables = new Map<string, string>();
  const headline: string[][] = [];
  for (const suite of suites) {
    for (const part of Object.keys(suite.parts)) {
      const results = readResults(join(suite.folder, "results", `${part}.json`));
      for (const [name, { rows, note }] of Object.entries(results?.tables ?? {})) {
        if (name === "headline") {
          headline.push(...rows.slice(headline.length === 0 ? 0 : 1));
          continue;
        }
        const source = [`\`./scripts/bench ${suite.name} ${part}\``, results?.machine, note];
        const text = `${markdownOf(rows)}\n\n${source.filter(Boolean).join("; ")}`;
        tables.set(`${suite.name}/${name}`, text);
      }
    }
  }
  if (headline.length > 0) tables.set("headline", markdownOf(headline));
  return tables;
}

const place = /<!-- table: (\S+) -->.*?<!-- end -->/gs;

export const tablesAskedBy = (page: string) =>
  Array.from(page.matchAll(place), ([, name = ""]) => name);

/** A place whose table is not measured yet stays as it is. */
export const withTables = (page: string, tables: Map<string, string>) =>
  page.replace(place, (old, name: string) =>
    tables.has(name) ? `<!-- table: ${name} -->\n\n${tables.get(name)}\n\n<!-- end -->` : old,
  );

export const pages = () =>
  globSync(["README.md", "docs/**/*.md"], { cwd: root }).map((page) => join(root, page));

export function writeDocs(suites: Suite[]): void {
  const tables = tablesOf(suites);
  for (const file of pages()) {
    const old = readFileSync(file, "utf8");
    const page = withTables(old, tables);
    if (page !== old) writeAtomically(file, page);
  }
}
