import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { digitFromStrokes, Neuron, variations } from "atlas-neuron";
import { NeuronWorker } from "atlas-neuron/worker";
import { doodleKinds, doodles, unseenSketches } from "../../bench/digits/doodles.ts";
import { stack } from "../../tools/pretraining/digits.ts";
import { readStrokes } from "../../tools/pretraining/strokes.ts";
import { mnist } from "../support/mnist.js";
import { written } from "../support/written.js";

const reader = await Neuron.forDigits();
const testSet = mnist("t10k");
const line = (text) => text.split(" ").map((point) => point.split(",").map(Number));

test("it reads 99.1% of MNIST's test set", () => {
  assert.ok(reader.accuracy(testSet.images, testSet.labels) >= 0.991);
});

test("it reads strokes, also a long upstroke and a flat top, and finds them familiar", async () => {
  const more = {
    1: [line("0,70 45,0 46,100")],
    6: [line("90,0 35,3 12,20 2,55 8,88 30,100 52,88 55,68 32,55 4,64")],
  };
  for (const [label, strokes] of Object.entries({ ...written, ...more })) {
    const [answer] = reader.predict(await digitFromStrokes(strokes));
    assert.deepEqual([answer.label, answer.familiar], [label, true]);
  }
});

test("its ranking marks each class whose evidence is a guess", () => {
  const [image] = testSet.rows(0, 1);
  const [{ ranking }] = reader.predict(image);
  assert.ok(ranking.some(({ guessed }) => guessed));
  for (const { label, guessed, landmark } of ranking) {
    const { distance } = reader.explain(image, label).landmark;
    assert.ok(guessed || Math.abs(distance - landmark.distance) < 1e-4, label);
  }
  const careful = reader.clone();
  careful.exhaustive = true;
  assert.ok(careful.predict(image)[0].ranking.every(({ guessed }) => !guessed));
});

test("it flags 95% of each kind of doodle", async () => {
  for (const [kind, draw] of Object.entries(doodleKinds)) {
    const answers = reader.predict(stack(await doodles(draw, 200, 7)));
    assert.ok(answers.filter(({ familiar }) => !familiar).length >= 190, kind);
  }
});

test("it flags 90% of sketches that nothing was chosen on", async () => {
  const kinds = await Promise.all(
    Object.values(unseenSketches).map((draw) => doodles(draw, 50, 7)),
  );
  const answers = reader.predict(stack(kinds.flat()));
  assert.ok(answers.filter(({ familiar }) => !familiar).length >= 0.9 * answers.length);
});

test("it and the module are at most 1.9 MB, gzipped", () => {
  const shipped = (name) => readFileSync(new URL(name, import.meta.resolve("atlas-neuron")));
  const sizes = ["digits.atlas", "atlas.wasm"].map((name) => gzipSync(shipped(name)).length);
  assert.ok(sizes[0] + sizes[1] <= 1.9e6);
});

test("corrections hold, also after flush and a reload", async () => {
  const neuron = reader.clone();
  const wrong = [...neuron.classify(testSet.images).entries()]
    .filter(([row, label]) => label !== String(testSet.labels[row]))
    .slice(0, 20)
    .map(([row]) => testSet.rows(row, 1));
  for (const [i, lesson] of wrong.entries()) {
    neuron.learn(...lesson);
    if (i % 2 === 1) neuron.flush();
  }
  for (const each of [neuron, await Neuron.load(neuron.save())]) {
    for (const [image, [label]] of wrong) assert.equal(each.predict(image)[0].label, String(label));
  }
  assert.ok(neuron.accuracy(testSet.images, testSet.labels) >= 0.991);
});

test("a correction holds among the examples of a class that looks the same", async () => {
  const onPixels = await Neuron.create({ inputSize: 784, deskew: true });
  onPixels.learn(testSet.images, testSet.labels, { page: "new" });
  for (const neuron of [reader.clone(), onPixels]) {
    const strokes = [-3, -1, 0, 2, 4, 1].map((lean) => [line(`${lean},0 ${lean / 3},50 0,100`)]);
    const images = await Promise.all(strokes.map(digitFromStrokes));
    const lessons = [];
    for (const [i, image] of images.entries())
      lessons.push(image, ...(await variations(image, 15, i)));
    neuron.learn(
      stack(lessons),
      lessons.map((_, i) => (i < 80 ? "I" : "1")),
      { page: "new" },
    );
    assert.equal(neuron.predict(images[5])[0].label, "1");
    assert.deepEqual(neuron.classify(images[5]), ["1"]);
  }
});

test("its charts and explanations are ink", async () => {
  const why = reader.explain(await digitFromStrokes(written[7]), "7");
  const chart = reader.chart(1, "7");
  for (const row of [
    why.input,
    why.landmark.image,
    ...why.reconstructions,
    chart.mean,
    ...chart.directions,
  ]) {
    assert.equal(row.length, 784);
  }
  assert.deepEqual(reader.classify(chart.mean.map((x) => Math.max(x, 0) ** 2)), ["7"]);
});

test("a worker loads it, and reports progress", async () => {
  let loaded = 0;
  const worker = await NeuronWorker.forDigits({
    onProgress: (bytes) => {
      loaded = bytes;
    },
  });
  try {
    assert.deepEqual(await worker.classify(await digitFromStrokes(written[4])), ["4"]);
    assert.equal(
      loaded,
      readFileSync(new URL(import.meta.resolve("atlas-neuron/digits.atlas"))).length,
    );
  } finally {
    await worker.dispose();
  }
});

test("pen strokes are read in UNIPEN format, plain or packed", () => {
  const file = join(mkdtempSync(join(tmpdir(), "atlas-")), "pens.tra");
  writeFileSync(
    file,
    `.INCLUDE dene.lex\n.HIERARCHY DIGIT\n\n.SEGMENT DIGIT 0-1 ? "4"\n.COMMENT 4 12 1\n.PEN_DOWN\n 200  400\n 150  250\n.PEN_UP\n.DT 100\n.PEN_DOWN\n 260  380\n.PEN_UP\n.DT 100\n`,
  );
  const expected = [
    { label: "4", writer: 12, strokes: [line("200,100 150,250"), line("260,120")] },
  ];
  assert.deepEqual(readStrokes(file), expected);
  execFileSync("gzip", [file]);
  assert.deepEqual(readStrokes(`${file}.gz`), expected);
});
