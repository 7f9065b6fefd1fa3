// The digit reader on digits that it has not learned, and on what is no digit.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { digitFromStrokes, Neuron } from "atlas-neuron";
import { batch, type Digit, readMnist, readPens } from "../../tools/pretraining/digits.ts";
import { fileWith, withoutPens } from "../../tools/pretraining/recipe.ts";
import { ours, percent, publish } from "../harness/part.ts";
import { mean } from "../harness/statistics.ts";
import { alphabetOf, omniglot, pensFile, shareOf, unseenOf } from "./data.ts";
import { doodleKinds, doodles, tuningSketches, unseenSketches } from "./doodles.ts";

const [FOLDS, DOODLES_A_KIND] = [5, 200];

function answersTo(neuron: Neuron, digits: Digit[]) {
  const [images, labels] = batch(digits);
  return neuron
    .predict(images)
    .map(({ label, familiar }, i) => ({ right: label === String(labels[i]), familiar }));
}

const figuresOf = (answers: ReturnType<typeof answersTo>) => [
  (100 * shareOf(answers.map(({ right }) => right))).toFixed(2),
  percent(shareOf(answers.map(({ familiar }) => familiar))),
];

async function onWritersLeftOut(): Promise<string[]> {
  const [pens, base] = [await readPens(pensFile()), await withoutPens()];
  const answers = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const { taught = [], asked = [] } = Object.groupBy(pens, ({ writer }) =>
      writer % FOLDS === fold ? "asked" : "taught",
    );
    answers.push(...answersTo(await Neuron.load(await fileWith(taught, base)), asked));
  }
  return figuresOf(answers);
}

type Kinds = [name: string, images: Float32Array[]][];

const generated = (kinds: typeof doodleKinds | typeof tuningSketches | typeof unseenSketches) =>
  Promise.all(
    Object.entries(kinds).map(
      async ([name, draw]): Promise<Kinds[0]> => [name, await doodles(draw, DOODLES_A_KIND, 100)],
    ),
  );

const characters = () =>
  Promise.all(
    [...Map.groupBy(unseenOf(omniglot()), alphabetOf)].map(
      async ([name, rows]): Promise<Kinds[0]> => [
        name,
        await Promise.all(rows.map(({ strokes }) => digitFromStrokes(strokes))),
      ],
    ),
  );

function flaggedOf(neuron: Neuron, kinds: Kinds): string[] {
  const shares = kinds
    .map(([name, images]) => ({
      name,
      share: shareOf(neuron.predict(images).map(({ familiar }) => !familiar)),
    }))
    .sort((a, b) => a.share - b.share);
  const weakest = shares.slice(0, 3).map(({ name, share }) => `${name} ${percent(share)}`);
  return [
    String(kinds.length),
    percent(mean(shares.map(({ share }) => share))),
    weakest.join(", "),
  ];
}

export async function reader(): Promise<void> {
  const neuron = await Neuron.forDigits();
  const file = readFileSync(new URL(import.meta.resolve("atlas-neuron/digits.atlas")));
  publish(
    "reader",
    [
      ["Per cent", "Read right", "Called familiar"],
      ["MNIST's test set", ...figuresOf(answersTo(neuron, readMnist("t10k")))],
      ["Pen writers left out", ...(await ours("writers left out", onWritersLeftOut))],
    ],
    `the file is ${(gzipSync(file).length / 1e6).toFixed(2)} MB, gzipped`,
  );
  publish("doodles", [
    ["Per cent", "Kinds", "Flagged", "The weakest"],
    ["Scrawls", ...flaggedOf(neuron, await generated(doodleKinds))],
    ["Sketches and signs", ...flaggedOf(neuron, await generated(tuningSketches))],
    ["Sketches, signs and words, unseen", ...flaggedOf(neuron, await generated(unseenSketches))],
    ["Omniglot's alphabets, unseen", ...flaggedOf(neuron, await characters())],
  ]);
}
