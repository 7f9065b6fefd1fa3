// How many doodles a project of drawings turns away, and how many true drawings it keeps.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { digitFromStrokes, Neuron, type Stroke } from "atlas-neuron";
import { DIGITS, SYMBOLS, unsteadyHand } from "../../e2e/drawings.ts";
import { bentCopies } from "../../web/src/teach/learning/bent-copies.ts";
import { doodleKinds, doodles } from "../digits/doodles.ts";
import type { Table } from "./accuracy.ts";
import { shuffled } from "./data.ts";
import type { Visitor } from "./visitor.ts";

const [PROJECTS, TAUGHT, TESTED] = [20, 3, 10];
/** The bends were chosen on the rows before this one, and on the first four kinds of doodle. */
const FIRST_UNSEEN = 1400;

function classesIn(path: string): Stroke[][][] {
  const lines = String(gunzipSync(readFileSync(path)))
    .trim()
    .split("\n")
    .slice(FIRST_UNSEEN);
  const all = lines.map((line): { label: string; strokes: Stroke[] } => JSON.parse(line));
  return [...Map.groupBy(all, ({ label }) => label).values()]
    .filter(({ length }) => length >= TAUGHT + TESTED)
    .map((own) => own.map(({ strokes }) => strokes));
}

async function scores(classes: Stroke[][][]) {
  const others = await Promise.all(Object.values(doodleKinds).map((kind) => doodles(kind, 10, 2)));
  const shares = { "true, kept": 0, "doodles, turned away": 0 };
  for (let seed = 0; seed < PROJECTS; seed++) {
    const neuron = await Neuron.create({ input: "drawings", inputSize: 784, familiarShare: 0.97 });
    const [rows, labels, known]: [Float32Array[], number[], Float32Array[]] = [[], [], []];
    for (const [label, own] of shuffled(classes, seed)
      .slice(0, 2 + (seed % 4))
      .entries()) {
      const some = shuffled(own, seed).slice(0, TAUGHT + TESTED);
      const drawn = await Promise.all(some.map((strokes) => digitFromStrokes(strokes)));
      known.push(...drawn.splice(TAUGHT));
      for (const [place, row] of drawn.entries()) rows.push(row, ...(await bentCopies(row, place)));
      while (labels.length < rows.length) labels.push(label);
    }
    neuron.learn(rows, labels, { page: 0 });
    neuron.flush();
    const kept = (asked: Float32Array[]) =>
      (100 * neuron.predict(asked).filter(({ familiar }) => familiar).length) / asked.length;
    shares["true, kept"] += kept(known) / PROJECTS;
    shares["doodles, turned away"] += (100 - kept(others.flat())) / PROJECTS;
    neuron.dispose();
  }
  return shares;
}

export async function ofDrawings(_: Visitor, data: string): Promise<Table> {
  const hand = unsteadyHand(3);
  const drawn = (shape: Stroke[]) => Array.from({ length: TAUGHT + TESTED }, () => hand(shape));
  return {
    Omniglot: await scores(classesIn(join(data, "omniglot/strokes.jsonl.gz"))),
    "Pen digits": await scores(classesIn(join(data, "pendigits/train.jsonl.gz"))),
    "Neat shapes": await scores(Object.values({ ...DIGITS, ...SYMBOLS }).map(drawn)),
  };
}
