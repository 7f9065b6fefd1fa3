// The pages of the manual. Run as `node manual.js PAGE LANGUAGE N`, it prints one block of code.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "../..");

export const pages = globSync(["README.md", "docs/**/*.md"], { cwd: root });
export const textOf = (page) => readFileSync(join(root, page), "utf8");

/** A block `runs` unless the comment `<!-- not run: REASON -->` stands before it. */
export function blocksOf(page) {
  const blocks = textOf(page).matchAll(/^(<!-- not run: [^\n]+ -->\n+)?```(\w*)\n(.*?)^```/gms);
  return Array.from(blocks, ([, excuse, language, code]) => ({ language, code, runs: !excuse }));
}

if (process.argv[1] === import.meta.filename) {
  const [page, wanted, place] = process.argv.slice(2);
  console.log(blocksOf(page).filter(({ language }) => language === wanted)[place - 1].code);
}
