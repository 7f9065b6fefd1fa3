// The code blocks of the manual. Run as `node manual.js PAGE LANGUAGE N`, it prints one of them.
import { readFileSync } from "node:fs";
import { join } from "node:path";

export function blocksOf(page) {
  const text = readFileSync(join(import.meta.dirname, "../..", page), "utf8");
  const blocks = text.matchAll(/^```(\w*)\n(.*?)^```/gms);
  return Array.from(blocks, ([, language, code]) => ({ language, code }));
}

if (process.argv[1] === import.meta.filename) {
  const [page, wanted, place] = process.argv.slice(2);
  console.log(blocksOf(page).filter(({ language }) => language === wanted)[place - 1].code);
}
