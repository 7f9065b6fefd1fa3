// Which code made a run.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { execute } from "./commands.ts";

/** The benchmarks write these itself, and they change no run. */
const outputs = ["bench/*/results/*", "docs", "README.md"];

/** The checkout's commit, with "-dirty" if files differ from it. "unknown" outside Git. */
export function commitOf(checkout: string): string {
  if (!existsSync(join(checkout, ".git"))) return "unknown";
  const git = (...args: string[]) => execute("git", ["-C", checkout, ...args]).trim();
  const others = outputs.map((path) => `:!${path}`);
  const changes = git("status", "--porcelain", "--untracked-files=normal", "--", ".", ...others);
  return git("rev-parse", "--short=12", "HEAD") + (changes ? "-dirty" : "");
}
