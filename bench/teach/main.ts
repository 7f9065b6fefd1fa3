// Runs the parts that scripts/teach names, prints their tables and keeps them in results/teach.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ofModels, onIntents, onSigns } from "./accuracy.ts";
import { ofAgreement } from "./agreement.ts";
import { ofDrawings } from "./drawings.ts";
import { ofPileSpeed, ofTaps } from "./pile.ts";
import { ofSpeed } from "./speed.ts";
import { ROOT, Visitor } from "./visitor.ts";

const PARTS = {
  agreement: ofAgreement,
  taps: ofTaps,
  pile: ofPileSpeed,
  drawings: ofDrawings,
  signs: onSigns,
  intents: onIntents,
  models: ofModels,
  speed: ofSpeed,
};

const [data = "", cifar = "", ...named] = process.argv.slice(2);
const unknown = named.find((name) => !(name in PARTS));
if (unknown) throw new Error(`no part "${unknown}": choose from ${Object.keys(PARTS).join(", ")}`);

const visitor = new Visitor();
const rounded = (_: string, value: unknown) =>
  typeof value === "number" ? Number(value.toFixed(2)) : value;
for (const [name, measure] of Object.entries(PARTS)) {
  if (named.length > 0 && !named.includes(name)) continue;
  const json = JSON.stringify(await measure(visitor, data, cifar), rounded, 2);
  mkdirSync(join(ROOT, "results/teach"), { recursive: true });
  writeFileSync(join(ROOT, "results/teach", `${name}.json`), `${json}\n`);
  console.log(name);
  console.table(JSON.parse(json));
}
await visitor.leave();
