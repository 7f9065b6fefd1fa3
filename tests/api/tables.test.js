// The command on files of pixels and features. tests/readers has the forms of CSV and NPY files.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertSameFile,
  blobs,
  csv,
  folderOf,
  idxPair,
  json,
  mnist,
  npy,
  refused,
  run,
  saved,
  trained,
  uniform,
  unused,
} from "./files.js";

const names = ["café", "thé vert", "ほうじ茶"];
/** The same answers to the last digit. The files differ in the columns that they remember. */
function assertSameNeuron(one, other, probes) {
  const between = probes.slice(0, 40).map((row) => row.map((x, i) => (i % 2 ? x : x / 2)));
  const file = saved("probes.npy", npy("<f4", [40, between[0].length], between.flat()));
  const answers = (neuron) => json("predict", neuron, file, "--top", 3);
  assert.deepEqual(answers(one), answers(other));
  assert.deepEqual(json("inspect", one).weights, json("inspect", other).weights);
}

const refusedCsv = (cause, text, ...options) =>
  refused(cause, "train", saved("bad.csv", text), "--out", unused(), ...options);

const lesson = mnist("train", 300);
const digitModel = trained(idxPair(lesson));
const digitTable = (change) =>
  csv(lesson.rows.map((row, i) => [lesson.labels[i], ...row.map((x) => change(x, i))]));

test("pixels to 255 and pixels to 1 give the IDX file's neuron, and say which they are", () => {
  const kaggle = `label,${lesson.rows[0].map((_, i) => `pixel${i}`)}\n`;
  for (const [range, text] of [
    ["0 to 255", kaggle + digitTable((x) => x)],
    ["0 to 255", digitTable((x) => x)],
    ["0 to 1", digitTable((x) => x / 255)],
  ]) {
    const file = saved("digits.csv", text);
    assertSameNeuron(
      trained(file),
      digitModel,
      lesson.rows.map((row) => row.map((x) => x / 255)),
    );
    const { stdout, stderr } = run(["eval", digitModel, file, "--json"]);
    assert.ok(JSON.parse(stdout).accuracy > 0.99);
    assert.ok(stderr.endsWith(`784 pixels from ${range}\n`), stderr);
  }
  const array = npy("|u1", [300, 28, 28], [...lesson.pixels]);
  const folder = folderOf({
    "x_train.npy": array,
    "y_train.npy": npy("|u1", [300], lesson.labels),
  });
  assertSameFile(trained(join(folder, "x_train.npy")), digitModel);
});

test("pixels of two scales are never mixed silently", () => {
  refusedCsv(
    /line 8 has pixels from 0 to 1/,
    digitTable((x, i) => (i === 7 ? x / 255 : x)),
  );
  const late = digitTable((x, i) => (i === 299 ? x : x / 255)).repeat(2);
  refusedCsv(/line 1 has pixels from 0 to 1/, late, "--in-order");
  refusedCsv(
    /no pixels from 0 to 1/,
    digitTable((x) => x),
    "--values",
    "0-1",
  );
  const beyondBuffer = digitTable((x) => x / 255).repeat(2) + digitTable((x) => x);
  refusedCsv(/line 601 has numbers that are no pixels/, beyondBuffer, "--buffer", 1, "--in-order");

  const centred = saved(
    "centred.csv",
    digitTable((x) => x / 127.5 - 1),
  );
  refused(/takes pixels, but these numbers run from -1 to 1/, "eval", digitModel, centred);
  assert.equal(json("eval", digitModel, centred, "--values", "as-is").count, 300);

  // 27 lines of 28 pixels are no square.
  const cropped = (scale) =>
    saved(
      "c.csv",
      csv(lesson.rows.map((row, i) => [lesson.labels[i], ...row.slice(28).map((x) => x / scale)])),
    );
  refused(
    /reach 255, but the neuron learned numbers up to 1/,
    "eval",
    trained(cropped(255)),
    cropped(1),
  );
  refused(
    /reach 1, but the neuron learned numbers up to 255/,
    "eval",
    trained(cropped(1)),
    cropped(255),
  );
});

for (const [name, width, change] of [
  ["two columns", 2, (row) => row],
  ["unequal scales", 4, (row, next) => [...row.map((x) => x / 1000), 1e5 * next()]],
  ["a large offset", 3, (row) => row.map((x) => x + 1e5)],
  ["an embedding's length", 384, (row, next) => row.map((x) => x / 200 + (next() - 0.5) / 5)],
]) {
  test(`features with ${name} are learned, on one page`, () => {
    const file = (seed) => {
      const [data, next] = [blobs(1500, width, { seed, names }), uniform(seed + 9)];
      return saved("f.csv", csv(data.rows.map((row, i) => [...change(row, next), data.labels[i]])));
    };
    for (const options of [[], ["--input", "features"]]) {
      const neuron = trained(file(1), ...options);
      const { accuracy } = json("eval", neuron, file(2));
      assert.ok(accuracy > 0.97, `${accuracy}`);
      assert.equal(json("inspect", neuron).pages, 1);
    }
  });
}

test("a file larger than the buffer streams through it, every row once", () => {
  const data = idxPair(mnist("train", 2000));
  const streamed = trained(data, "--buffer", 1);
  const { contents } = json("inspect", streamed);
  assert.deepEqual(
    contents.map(({ examples }) => examples),
    [2000],
  );
  assert.ok(json("eval", streamed, data).accuracy > 0.99);
  assert.throws(() => assertSameFile(streamed, trained(data, "--in-order")), /differ/);
  assertSameFile(trained(data, "--buffer", 1, "--in-order"), trained(data, "--in-order"));
});
