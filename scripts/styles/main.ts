// Usage: node scripts/styles/main.ts PENS FOLDER [--tuning] [--count N]
// Draws pen-written digits in each style into FOLDER, and prints how many `atlas eval --digit`
// reads right. The neuron is made as the pretrained one is, but without the pictures' writers.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { Neuron, type Stroke } from "atlas-neuron";
import { batch, inputSize, readMnist, readPens } from "../pretraining/digits.ts";
import { chance, styles } from "./draw.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { tuning: { type: "boolean" }, count: { type: "string", default: "500" } },
});
const [pens, folder] = positionals;
if (!pens || !folder) throw new Error("expected the file of pen-written digits, and a folder");

const lastTaught = 18;
// `digitFromImage` was tuned on the first group, and is reported on the second.
const [first, last] = values.tuning ? [19, 24] : [25, 30];
const model = join(folder, "neuron.atlas");
const atlas = resolve(import.meta.dirname, "../../build/native/atlas");

mkdirSync(folder, { recursive: true });
if (!existsSync(model)) {
  const neuron = await Neuron.create({ inputSize, deskew: true });
  const taught = (await readPens(pens)).filter(({ writer }) => writer <= lastTaught);
  for (const page of [readMnist("train"), taught]) neuron.learn(...batch(page), { page: "new" });
  writeFileSync(model, neuron.save({ bits: 8 }));
}

const lines = gunzipSync(readFileSync(pens)).toString().trim().split("\n");
const digits = lines
  .map((line): { label: number; writer: number; strokes: Stroke[] } => JSON.parse(line))
  .filter(({ writer }) => writer >= first && writer <= last);
const count = Math.min(Number(values.count), digits.length);

console.log(`Writers ${first} to ${last}, ${count} pictures a style`);
for (const [name, style] of Object.entries(styles)) {
  const pictures = join(folder, `${first}-${last}-${count}`, parse(name).name);
  for (let i = 0; i < count; i++) {
    const digit = digits[Math.floor((i * digits.length) / count)] as (typeof digits)[number];
    const file = join(pictures, String(digit.label), i + parse(name).ext);
    if (existsSync(file)) continue;
    mkdirSync(parse(file).dir, { recursive: true });
    await (await style(digit.strokes, chance(1000 * first + i))).toFile(file);
  }
  const report = execFileSync(atlas, ["eval", model, pictures, "--digit", "--json"]);
  const { accuracy } = JSON.parse(report.toString());
  console.log(`${parse(name).name.padEnd(24)} ${(100 * accuracy).toFixed(1)}%`);
  if (accuracy < 0.93) process.exitCode = 1;
}
