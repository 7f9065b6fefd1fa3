// A neuron that names the model of its rows, and finds the examples that a row resembles.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Neuron } from "atlas-neuron";
import { csv, json, refused, saved, trained, uniform, unused } from "../support/files.js";

const inputSize = 96;
const next = uniform(1);
const rows = Array.from({ length: 12 }, () =>
  Array.from({ length: inputSize }, () => next() - 0.5),
);
const labels = rows.map((_, i) => (i % 2 ? "odd" : "even"));

async function taught(options) {
  const neuron = await Neuron.create({ inputSize, input: "embeddings", ...options });
  neuron.learn(rows, labels);
  return neuron;
}

test("a file keeps its embedder, and is refused for another", async () => {
  const file = (await taught({ embedder: "a model" })).save();
  assert.equal((await Neuron.load(file)).embedder, "a model");
  assert.equal((await Neuron.load(file, { embedder: "a model" })).blank().embedder, "a model");
  await assert.rejects(Neuron.load(file, { embedder: "other" }), /"a model", not "other"/);
  await assert.rejects(Neuron.load((await taught()).save(), { embedder: "other" }), /no embedder/);
  assert.equal((await Promise.all([file].map(Neuron.load)))[0].embedder, "a model");
});

test("neurons of different embedders do not merge", async () => {
  const [one, other] = [await taught({ embedder: "a" }), await taught({ embedder: "b" })];
  const before = one.save();
  assert.throws(() => one.merge(other), /embedder: "a" and "b"/);
  assert.deepEqual(one.save(), before);
});

test("the command writes the embedder, and checks it before it learns more", async () => {
  const data = saved("rows.csv", csv(rows.map((row, i) => [...row, labels[i]])));
  const model = trained(data, "--input", "embeddings", "--embedder", "a");
  assert.equal((await Neuron.load(readFileSync(model))).embedder, "a");
  assert.equal(json("inspect", model).embedder, "a");
  refused(/"a", not "b"/, "train", data, "--from", model, "--embedder", "b", "--out", unused());
});

test("the nearest examples are those of the smallest angle, whatever their length", async () => {
  const neuron = await taught();
  const asked = rows[3].map((x, i) => x + 0.6 * rows[8][i]);
  const scaled = rows.map((row, i) => row.map((x) => x * (1 + 5 * i)));
  assert.deepEqual(neuron.nearest(asked, scaled, 2), [3, 8]);
  assert.equal(neuron.nearest(asked, rows, 100).length, 12);
  assert.throws(() => neuron.nearest(asked.slice(1), rows, 2), /96/);
});
