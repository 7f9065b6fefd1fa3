// Usage: node bench/digits/styles.ts PENS FOLDER [--tuning] [--count N] [--only PATTERN]
// Draws digits in each style into FOLDER, and prints how many `atlas eval --digit` reads right.
// The neuron is made as the digit reader is, but without the pictures' pen writers.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Sharp } from "sharp";
import { readMnist, readPens } from "../../tools/pretraining/digits.ts";
import { fileWith, withoutPens } from "../../tools/pretraining/recipe.ts";
import { readStrokes } from "../../tools/pretraining/strokes.ts";
import { type Chance, chance, styles } from "../../tools/pretraining/draw.ts";
import { emptyScenes, families, scenes, typed, untunedScenes } from "../../tools/pretraining/scenes.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    tuning: { type: "boolean" },
    count: { type: "string", default: "500" },
    only: { type: "string", default: "" },
  },
});
const [pens, folder] = positionals;
if (!pens || !folder) throw new Error("expected the file of pen-written digits, and a folder");

const target = 0.96;
// `digitFromImage` was tuned on the first of each pair, and is reported on the second.
const [first, last] = values.tuning ? [19, 24] : [25, 30];
const scans = readMnist(values.tuning ? "train" : "t10k");
const fonts = values.tuning ? families.tuning : families.test;
const model = join(folder, `writers-before-${first}.atlas`);
const atlas = resolve(import.meta.dirname, "../../build/native/atlas");

const installed = execFileSync("fc-list", [":", "family"]).toString().split(/[,\n]/);
const missing = fonts.filter((family) => !installed.includes(family));
if (missing.length > 0) throw new Error(`these fonts are not installed: ${missing.join(", ")}`);

mkdirSync(folder, { recursive: true });
if (!existsSync(model)) {
  const taught = (await readPens(pens)).filter(({ writer }) => writer < first);
  writeFileSync(model, await fileWith(taught, await withoutPens()));
}

const written = readStrokes(pens).filter(({ writer }) => writer >= first && writer <= last);
const count = Math.min(Number(values.count), written.length);
/** The i-th of `count` items, spread over all. */
const nth = <T>(items: T[], i: number) => items[Math.floor((i * items.length) / count)] as T;

/** The i-th picture of a style: its label, and how to draw it. */
type Sample = (i: number) => [string | number, (pick: Chance) => Sharp | Promise<Sharp>];

const samples: Record<string, Sample> = {};
for (const [name, style] of Object.entries(styles)) {
  samples[name] = (i) => [nth(written, i).label, (pick) => style(nth(written, i).strokes, pick)];
}
for (const [name, scene] of Object.entries({
  ...scenes,
  ...emptyScenes,
  ...(values.tuning ? {} : untunedScenes),
})) {
  samples[name] = (i) =>
    i % 2 === 0
      ? [nth(scans, i).label, (pick) => scene(nth(scans, i).image, pick)]
      : [nth(written, i).label, (pick) => scene(nth(written, i).strokes, pick)];
}
samples["typed.png"] = (i) => [i % 10, (pick) => typed(i % 10, nth(fonts, i), pick)];

function shareRight(pictures: string): number {
  const report = execFileSync(atlas, ["eval", model, pictures, "--digit", "--json"]);
  return JSON.parse(report.toString()).accuracy;
}

/** `predict` ends with an error if any picture is blank. */
function shareBlank(pictures: string): number {
  const { stdout } = spawnSync(atlas, ["predict", model, pictures, "--digit", "--json"]);
  const answers: { blank?: true }[] = JSON.parse(stdout.toString());
  return answers.filter(({ blank }) => blank).length / answers.length;
}

console.log(`Writers ${first} to ${last}, ${count} pictures a style`);
for (const [name, sample] of Object.entries(samples)) {
  if (!name.match(values.only)) continue;
  const pictures = join(folder, `${first}-${last}-${count}`, parse(name).name);
  for (let i = 0; i < count; i++) {
    const [label, draw] = sample(i);
    const file = join(pictures, String(label), i + parse(name).ext);
    if (existsSync(file)) continue;
    mkdirSync(parse(file).dir, { recursive: true });
    await (await draw(chance(1000 * first + i))).toFile(file);
  }
  const accuracy = name in emptyScenes ? shareBlank(pictures) : shareRight(pictures);
  console.log(`${parse(name).name.padEnd(26)} ${(100 * accuracy).toFixed(1)}%`);
  if (accuracy < target) process.exitCode = 1;
}
