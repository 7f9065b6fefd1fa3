// A table's rows as objects and arrays, in JavaScript.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Neuron } from "atlas-neuron";
import { NeuronWorker } from "atlas-neuron/worker";
import { csv, json, saved, trained, uniform } from "../support/files.js";

function penguins(count, seed) {
  const next = uniform(seed);
  const labels = Array.from({ length: count }, () => (next() < 0.5 ? "Gentoo" : "Adelie"));
  const rows = labels.map((label) => ({
    mass: Math.round((label === "Gentoo" ? 4700 : 3200) + 1000 * next()),
    island: label === "Gentoo" || next() < 0.3 ? "Biscoe" : "Dream",
    ringed: next() < 0.5,
    age: next() < 0.2 ? null : Math.round(80 * next()) / 8,
  }));
  return { rows, labels };
}
const [lesson, exam] = [penguins(120, 1), penguins(60, 2)];
const fileOf = ({ rows, labels }) =>
  saved(
    "p.csv",
    csv([
      [...Object.keys(rows[0]), "label"],
      ...rows.map((row, i) => [...Object.values(row), labels[i]]),
    ]),
  );

async function taught() {
  const neuron = await Neuron.create({ input: "table" });
  neuron.learn(lesson.rows, lesson.labels);
  return neuron;
}

test("objects are learned, and answered by name in any order", async () => {
  const neuron = await taught();
  assert.equal(neuron.accuracy(exam.rows, exam.labels), 1);
  const reversed = exam.rows.map((row) => Object.fromEntries(Object.entries(row).reverse()));
  assert.deepEqual(neuron.predict(reversed), neuron.predict(exam.rows));
  assert.deepEqual(neuron.predict(exam.rows.map(Object.values)), neuron.predict(exam.rows));
  assert.deepEqual(
    neuron.classify({ mass: 5200, island: "Anvers", ringed: null, age: Number.NaN }),
    ["Gentoo"],
  );
  assert.deepEqual(neuron.classify([3300, "Dream", true, null]), ["Adelie"]);
  assert.deepEqual(neuron.columns.slice(0, 3), [
    { name: "mass", kind: "number", categories: [] },
    { name: "island", kind: "category", categories: ["Biscoe", "Dream"] },
    { name: "ringed", kind: "category", categories: ["no", "yes"] },
  ]);
});

test("the package and the command read each other's tables", async () => {
  const [ours, theirs] = [await taught(), await Neuron.load(readFileSync(trained(fileOf(lesson))))];
  const answers = json("predict", saved("p.atlas", ours.save()), fileOf(exam));
  for (const [i, answer] of theirs.predict(exam.rows).entries()) {
    assert.equal(answer.label, answers[i].label);
    assert.ok(Math.abs(answer.probability - answers[i].probability) < 1e-3);
  }
  assert.equal(json("eval", saved("p.atlas", ours.save()), fileOf(exam)).accuracy, 1);
});

test("unequal scales need no sample, even one row at a time", async () => {
  const neuron = await Neuron.create({ inputSize: 2, input: "table" });
  const next = uniform(3);
  const numbers = ({ rows }) => rows.map(({ mass }) => [1e5 * next(), mass / 1e4]);
  for (const [i, row] of numbers(lesson).entries())
    neuron.learn(new Float32Array(row), [lesson.labels[i]]);
  assert.equal(neuron.accuracy(numbers(exam), exam.labels), 1);
});

test("explain says which columns speak for and against", async () => {
  const { rival, columns } = (await taught()).explain(
    { ...exam.rows[0], mass: 5400, island: "Dream" },
    "Gentoo",
  );
  assert.deepEqual([rival, columns[0].name, columns.at(-1).name], ["Adelie", "mass", "island"]);
  assert.ok(columns[0].score > 0 && columns.at(-1).score < 0);
});

test("columns can be left out, taken as categories, or added later", async () => {
  const neuron = await Neuron.create({ input: "table" });
  neuron.learn(lesson.rows, lesson.labels, { ignoreColumns: ["age"], categoryColumns: ["mass"] });
  neuron.learn([{ ...lesson.rows[0], flipper: 190 }], ["Adelie"], { addsColumns: true });
  assert.deepEqual(
    neuron.columns.map(({ kind }) => kind),
    ["category", "category", "category", "ignored", "number"],
  );
});

test("a bad row is refused by name, and changes nothing", async () => {
  const neuron = await taught();
  const before = neuron.save();
  const { mass, ...rest } = lesson.rows[0];
  for (const [row, cause] of [
    [{ ...rest, weight: mass }, /column "mass" is missing, and column "weight" is unknown/],
    [{ ...rest, mass, beak: 1 }, /column "beak" is unknown/],
    [{ ...rest, mass: "heavy" }, /row 0, column "mass": "heavy" is not a plain number/],
    [{ ...rest, mass: Number.POSITIVE_INFINITY }, /column "mass": inf is larger than the limit/],
    [{ ...rest, mass: [mass] }, /rows\[0\]\["mass"\] must be a number, a text or null/],
    [[1, 2], /a row has 2 cells, but this neuron takes 4/],
  ]) {
    assert.throws(() => neuron.learn([row], ["new"]), cause);
  }
  assert.deepEqual(neuron.save(), before);
  const pixels = await Neuron.create({ inputSize: 4 });
  assert.throws(() => pixels.learn(lesson.rows, lesson.labels), /input: "table"/);
});

test("a worker takes the same rows", async (t) => {
  const worker = await NeuronWorker.create({ input: "table" });
  t.after(() => worker.dispose());
  await worker.learn(lesson.rows, lesson.labels);
  assert.deepEqual(await worker.classify(exam.rows), exam.labels);
  assert.equal((await worker.columns()).length, 4);
});

test("with follow, a table answers by what its labels mean now", async () => {
  const neuron = await Neuron.create({ input: "table", follow: true });
  const swapped = (labels) => labels.map((label) => (label === "Gentoo" ? "Adelie" : "Gentoo"));
  const [before, after] = [penguins(400, 4), penguins(300, 5)];
  neuron.learn(before.rows, before.labels);
  neuron.learn(after.rows, swapped(after.labels));
  assert.equal(neuron.follow, true);
  assert.ok(neuron.accuracy(exam.rows, swapped(exam.labels)) > 0.95);
});

test("the package and the command say which columns matter", async () => {
  const neuron = await taught();
  const scores = Object.fromEntries(neuron.importances().map(({ name, score }) => [name, score]));
  assert.ok(scores.mass > 0.6 && scores.ringed < 0.05, JSON.stringify(scores));
  for (const { name, importance } of json("inspect", trained(fileOf(lesson))).columns) {
    assert.ok(Math.abs(importance - (scores[name] ?? 0)) < 0.02, name);
  }
});

test("a step counts the corrections that a budget has no room for", async () => {
  const neuron = await Neuron.create({ input: "table", budget: 400 });
  const { rows, labels } = penguins(300, 3);
  assert.equal(
    neuron.learn(lesson.rows.slice(0, 20), lesson.labels.slice(0, 20)).lostCorrections,
    0,
  );
  assert.ok(neuron.learn(rows, labels.toReversed()).lostCorrections > 50);
});
