// The command on files of pixels and features. tests/readers has their forms and scales.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertSameFile,
  blobs,
  csv,
  idxPair,
  json,
  mnist,
  npy,
  refused,
  saved,
  trained,
  uniform,
  unused,
} from "../support/files.js";

const names = ["café", "thé vert", "ほうじ茶"];

test("a neuron remembers whether it learned pixels, and --values overrules that", () => {
  const lesson = mnist("train", 300);
  const fileOf = (change, first = 0) =>
    saved(
      "d.csv",
      csv(lesson.rows.map((row, i) => [lesson.labels[i], ...row.slice(first).map(change)])),
    );
  const [bytes, shares] = [(x) => x, (x) => x / 255];
  const digits = trained(idxPair(lesson));
  const probes = saved("p.npy", npy("<f4", [20, 784], mnist("t10k", 20).rows.flat().map(shares)));
  const answers = (neuron) => json("predict", neuron, probes, "--top", 3);
  for (const file of [fileOf(bytes), fileOf(shares)]) {
    assert.deepEqual(answers(trained(file)), answers(digits));
    assert.ok(json("eval", digits, file).accuracy > 0.99);
  }
  refused(/no pixels from 0 to 1/, "train", fileOf(bytes), "--out", unused(), "--values", "0-1");
  const centred = fileOf((x) => x / 127.5 - 1);
  refused(/takes pixels/, "eval", digits, centred);
  assert.equal(json("eval", digits, centred, "--values", "as-is").count, 300);
  // 27 lines of 28 pixels are no square.
  refused(/learned numbers up to 1/, "eval", trained(fileOf(shares, 28)), fileOf(bytes, 28));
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
