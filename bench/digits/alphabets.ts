// Omniglot: twenty characters of one alphabet, each taught from one drawing or five.
import { digitFromStrokes, type InputKind, Neuron, variations } from "atlas-neuron";
import { inputSize } from "../../tools/pretraining/digits.ts";
import { seeded } from "../../tools/pretraining/random.ts";
import { ours, percent, publish } from "../harness/part.ts";
import { mean } from "../harness/statistics.ts";
import { alphabetOf, classesOf, omniglot, shuffled } from "./data.ts";

const [WAYS, DRAWS, BENT_COPIES] = [20, 3, 15];

/** The drawings of each character. */
type Alphabet = Float32Array[][];

/** Each drawing comes with bent copies, as on the page. All the others are the test. */
async function accuracy(alphabet: Alphabet, input: InputKind, shots: number, seed: number) {
  const between = seeded(seed);
  const neuron = await Neuron.create({ inputSize, input });
  const [tests, truths]: [Float32Array[], number[]] = [[], []];
  for (const [label, all] of shuffled(alphabet, between).slice(0, WAYS).entries()) {
    const drawings = shuffled(all, between);
    for (const [i, image] of drawings.splice(0, shots).entries()) {
      const lesson = [image, ...(await variations(image, BENT_COPIES, truths.length + i))];
      neuron.learn(lesson, new Array(lesson.length).fill(label), { page: 0 });
    }
    tests.push(...drawings);
    truths.push(...drawings.map(() => label));
  }
  const share = neuron.accuracy(tests, truths);
  neuron.dispose();
  return share;
}

export async function alphabets(): Promise<void> {
  const all: Alphabet[] = [];
  for (const rows of Map.groupBy(omniglot(), alphabetOf).values()) {
    const images = (own: typeof rows) => Promise.all(own.map((it) => digitFromStrokes(it.strokes)));
    all.push(await Promise.all(classesOf(rows).map(images)));
  }
  const meanOf = (input: InputKind, shots: number) =>
    ours(`${input}, ${shots} a character`, async () => {
      const shares = [];
      for (const alphabet of all) {
        for (let seed = 1; seed <= DRAWS; seed++)
          shares.push(await accuracy(alphabet, input, shots, seed));
      }
      return percent(mean(shares));
    });
  const rows = [["Drawings a character", "`pixels`", "`drawings`"]];
  for (const shots of [1, 5])
    rows.push([String(shots), await meanOf("pixels", shots), await meanOf("drawings", shots)]);
  publish("alphabets", rows, `${all.length} alphabets, ${DRAWS} draws`);
}
