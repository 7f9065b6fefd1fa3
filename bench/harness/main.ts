import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { reportFailure, root } from "./commands.ts";
import { markdownOf, writeDocs } from "./docs.ts";
import { prepare } from "./prepare.ts";
import { readResults } from "./results.ts";
import { measure } from "./run.ts";
import { allSuites, type Suite } from "./suites.ts";

const listed = (lines: [string, string][]) =>
  lines.map(([name, about]) => `  ${name.padEnd(24)} ${about}`).join("\n");

const usage = (suites: Suite[]) => `Usage: scripts/bench SUITE [PART...] [OPTION...]

Measures the parts named, or all, and rewrites their tables in the docs. After a stop, the same
command goes on where it was. \`scripts/bench SUITE --help\` lists a suite's parts and options.

${listed(suites.map(({ name, about }) => [name, about]))}
${listed([["docs", "Measures nothing, and rewrites the tables from the saved results"]])}`;

function usageOf({ name, folder, about, parts, options = {} }: Suite): string {
  const madeBy = (part: string) =>
    readResults(join(folder, "results", `${part}.json`))?.commit ?? "not measured";
  return `Usage: scripts/bench ${name} [PART...] [OPTION...]

${about}

${listed(Object.entries(parts).map(([part, { about }]) => [part, `${about} (${madeBy(part)})`]))}

${listed([
  ["--data FOLDER", "Holds the data sets, each in its own folder. Or set ATLAS_DATA"],
  ["--fresh", "Measures again what is kept from earlier runs, such as the peers' accuracy"],
  ["--trial", "Prints the tables and keeps no result. Any option below implies it"],
  ...Object.entries(options).map(([option, help]): [string, string] => [`--${option} VALUE`, help]),
])}`;
}

function runSuite(suite: Suite, args: string[]): void {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  const own = Object.fromEntries(Object.keys(suite.options ?? {}).map((name) => [name, text]));
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ...own, data: text, fresh: flag, trial: flag, help: flag },
  });
  const { data = process.env.ATLAS_DATA, fresh = false, trial = false, help, ...options } = values;
  if (help) {
    console.log(usageOf(suite));
    return;
  }
  const parts = positionals.length > 0 ? positionals : Object.keys(suite.parts);
  const unknown = parts.find((part) => !(part in suite.parts));
  if (unknown) throw new Error(`${suite.name} has no part '${unknown}'; see its --help`);

  prepare(suite, parts);
  const choices = {
    data: data && resolve(data),
    fresh,
    // The docs' figures are those of the plain command that stands under each table.
    trial: trial || Object.keys(options).length > 0,
    options,
  };
  for (const part of parts) {
    const { tables } = measure(suite, part, choices, join(root, "build/bench"));
    for (const [name, { rows }] of Object.entries(tables)) {
      console.log(`${suite.name}/${name}\n\n${markdownOf(rows)}\n`);
    }
    if (!choices.trial) writeDocs(allSuites());
  }
}

try {
  const suites = allSuites();
  const [name = "--help", ...args] = process.argv.slice(2);
  const suite = suites.find((each) => each.name === name);
  if (suite) runSuite(suite, args);
  else if (name === "docs") writeDocs(suites);
  else if (name === "--help") console.log(usage(suites));
  else throw new Error(`there is no suite '${name}'; \`scripts/bench\` lists them`);
} catch (error) {
  reportFailure(error as Error);
}
