// A suite is a folder of bench/ with a suite.json, and a main.ts or main.py that measures its parts.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./commands.ts";

export interface Suite {
  name: string;
  folder: string;
  about: string;
  /** What prepare.ts makes ready for every part. */
  needs?: string[];
  /** A part is measured by one process, and has one file of results. */
  parts: Record<string, { about: string; needs?: string[] }>;
  /** The suite's own options, each with its line of help. All take a value. */
  options?: Record<string, string>;
}

export function allSuites(bench = join(root, "bench")): Suite[] {
  return readdirSync(bench).flatMap((name) => {
    const folder = join(bench, name);
    const file = join(folder, "suite.json");
    return existsSync(file) ? { name, folder, ...JSON.parse(readFileSync(file, "utf8")) } : [];
  });
}
