// Projects of three drawings a class, taught as teach/ does: what they keep and turn away.
import { digitFromStrokes, Neuron, type Stroke } from "atlas-neuron";
import { DIGITS, SYMBOLS, unsteadyHand } from "../../e2e/drawings.ts";
import { inputSize } from "../../tools/pretraining/digits.ts";
import { seeded } from "../../tools/pretraining/random.ts";
import { readStrokes, type Written } from "../../tools/pretraining/strokes.ts";
import { bentCopies } from "../../web/src/teach/learning/bent-copies.ts";
import { ours, percent, publish } from "../harness/part.ts";
import { mean } from "../harness/statistics.ts";
import { classesOf, omniglot, pensFile, shareOf, shuffled, unseenOf } from "./data.ts";
import { doodleKinds, doodles } from "./doodles.ts";

const [PROJECTS, TAUGHT, TESTED] = [20, 3, 17];
/** The page's default. */
const familiarShare = 0.97;

/** The drawings of each class. */
type Classes = Stroke[][][];

async function project(classes: Classes, seed: number, scribbles: Float32Array[]) {
  const between = seeded(seed);
  const neuron = await Neuron.create({ input: "drawings", inputSize, familiarShare });
  const asked: Float32Array[] = [];
  const chosen = shuffled(classes, between).slice(0, 2 + (seed % 4));
  for (const [label, all] of chosen.entries()) {
    const some = shuffled(all, between).slice(0, TAUGHT + TESTED);
    const images = await Promise.all(some.map((strokes) => digitFromStrokes(strokes)));
    asked.push(...images.splice(TAUGHT));
    const copies = await Promise.all(images.map(bentCopies));
    const lesson = images.flatMap((image, i) => [image, ...(copies[i] ?? [])]);
    neuron.learn(lesson, new Array(lesson.length).fill(label), { page: 0 });
  }
  const keptOf = (rows: Float32Array[]) => shareOf(neuron.predict(rows).map((it) => it.familiar));
  const figures = { kept: keptOf(asked), turnedAway: 1 - keptOf(scribbles) };
  neuron.dispose();
  return figures;
}

export async function few(): Promise<void> {
  const kinds = Object.values(doodleKinds).map((kind) => doodles(kind, 10, 2));
  const scribbles = (await Promise.all(kinds)).flat();
  const hand = unsteadyHand(3);
  const redrawn = (shape: Stroke[]) => Array.from({ length: 2 * TESTED }, () => hand(shape));
  const line = (x: number, y: number): Stroke[] => [
    [-1, 0, 1].map((t) => [50 + t * x, 50 + t * y]),
  ];
  const byPeople = (rows: Written[]) =>
    classesOf(unseenOf(rows)).map((own) => own.map(({ strokes }) => strokes));
  const sets: Record<string, Classes> = {
    "Omniglot's characters": byPeople(omniglot()),
    "Pen digits, each by another writer": byPeople(readStrokes(pensFile())),
    "Neat shapes": Object.values({ ...DIGITS, ...SYMBOLS }).map(redrawn),
    "Straight lines": [line(35, 0), line(0, 35), line(30, 30), line(30, -30)].map(redrawn),
  };
  const rows = [["Per cent", "True drawings kept", "At worst", "Scrawls turned away", "At worst"]];
  for (const [name, classes] of Object.entries(sets)) {
    const figures = await ours(name, async () => {
      const all = [];
      for (let seed = 1; seed <= PROJECTS; seed++)
        all.push(await project(classes, seed, scribbles));
      const columns = [all.map((it) => it.kept), all.map((it) => it.turnedAway)];
      return columns.flatMap((shares) => [mean(shares), Math.min(...shares)].map(percent));
    });
    rows.push([name, ...figures]);
  }
  publish("few", rows, `${PROJECTS} projects each`);
}
