// Embeddings in the package and the command, and the calls that came with them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Neuron } from "atlas-neuron";
import { NeuronWorker } from "atlas-neuron/worker";
import {
  atlas,
  blobs,
  csv,
  folderOf,
  json,
  npy,
  refused,
  run,
  saved,
  trained,
  uniform,
  unused,
} from "../support/files.js";

const inputSize = 96;
const names = ["cat", "dog", "=1+1"];

function embeddings(count, seed) {
  const centres = names.map((_, i) => Array.from({ length: inputSize }, uniform(100 + i)));
  const next = uniform(seed);
  const kinds = Array.from({ length: count }, (_, i) => i % 3);
  return {
    rows: kinds.map((kind) => centres[kind].map((x) => Math.fround(x + next() - 1))),
    labels: kinds.map((kind) => names[kind]),
  };
}

const { rows, labels } = embeddings(30, 1);
const asked = embeddings(6, 2);
const flat = Float32Array.from(rows.flat());
const fresh = () => Neuron.create({ inputSize, input: "embeddings" });

function filesOf(set) {
  const folder = folderOf({
    "X.npy": npy("<f4", [set.rows.length, set.rows[0].length], set.rows.flat()),
    "y.txt": set.labels.join("\n"),
  });
  return join(folder, "X.npy");
}

/** As the libraries make them: with fields that a message to a worker would lose. */
class Tensor {
  get data() {
    return flat;
  }
  get dims() {
    return [rows.length, inputSize];
  }
}

test("rows come in any shape that a library returns them", async () => {
  const expected = await fresh();
  expected.learn(flat, labels);
  const shapes = [
    rows,
    rows.flat(),
    rows.map((row) => Float64Array.from(row)),
    Float64Array.from(flat),
    new Tensor(),
  ];
  for (const given of shapes) {
    const neuron = await fresh();
    neuron.learn(given, labels);
    assert.deepEqual(neuron.save(), expected.save());
    assert.deepEqual(neuron.classify(given), labels);
  }
  assert.equal(expected.predict(new BigInt64Array(inputSize).fill(1n)).length, 1);
  const worker = await NeuronWorker.create({ inputSize, input: "embeddings" });
  await worker.learn(new Tensor(), labels);
  assert.deepEqual(await worker.save(), expected.save());
  worker.dispose();
});

test("rows that would be misread are refused", async () => {
  const neuron = await fresh();
  for (const [given, cause] of [
    [[rows[0], rows[1].slice(1)], /images\[1\] has 95 numbers/],
    [[rows[0].with(3, null), rows[1]], /images\[0\]\[3\] must be a number, not null/],
    [{ data: flat, dims: [2, 15, inputSize] }, /shape 2×15×96/],
    [{ data: new Uint16Array(192), dims: [2, inputSize], type: "float16" }, /16-bit floats/],
    ["12", /must be an array of numbers/],
  ]) {
    assert.throws(() => neuron.learn(given, ["a", "b"]), cause);
  }
  assert.throws(() => neuron.learn(rows, labels, { weights: [] }), /30 labels and 0 weights/);
  assert.equal(neuron.labels.length, 0);
  await assert.rejects(Neuron.create({ inputSize, input: "words" }), /must be one of .*embeddings/);
});

test("describe counts the examples that wait, and their charts can be asked for", async () => {
  const neuron = await Neuron.create({ inputSize, input: "features" });
  neuron.learn(rows, labels);
  const counts = () => neuron.describe()[0].classes.map((each) => [each.examples, each.learned]);
  assert.deepEqual(counts(), Array(3).fill([10, 0]));
  assert.equal(neuron.chart(0, "cat").examples, 10);
  neuron.flush();
  neuron.learn(rows, labels);
  assert.deepEqual(counts(), Array(3).fill([20, 10]));
});

test("an explanation's terms add up to the score, and it shows the nearest example", async () => {
  const neuron = await fresh();
  neuron.learn(rows, labels);
  const { terms, landmark } = neuron.explain(rows[3], "cat");
  const sum = Object.values(terms).reduce((total, { score }) => total + score, 0);
  assert.ok(Math.abs(sum - neuron.predict(rows[3])[0].ranking[0].score) < 1e-3);
  assert.equal(landmark.index, 1);
  assert.ok(landmark.distance < 1e-6);
  assert.equal(neuron.chart(0, "cat").examples, 10);
});

test("the command tells embeddings from a table, and says which it chose", () => {
  const chosen = (...args) => {
    const out = unused();
    const { stderr } = run(["train", ...args, "--out", out]);
    return [json("inspect", out).input, stderr];
  };
  const data = filesOf({ rows, labels });
  assert.equal(chosen(data)[0], "embeddings");
  assert.match(chosen(data)[1], /learned as embeddings/);
  const mixedUnits = rows.map((row) => row.with(0, 50_000 + 1000 * row[0]));
  for (const table of [blobs(60, 8), { rows: mixedUnits, labels }]) {
    const [input, said] = chosen(filesOf(table));
    assert.notEqual(input, "embeddings");
    assert.match(said, /learned as a table/);
  }
  assert.equal(chosen(filesOf(blobs(60, 8)), "--input", "embeddings")[0], "embeddings");
  assert.equal(chosen(data, "--landmarks", "8")[0], "embeddings");
});

test("the command and the package give the same answers from one file", async () => {
  const model = trained(filesOf({ rows, labels }));
  const theirs = json("predict", model, filesOf(asked), "--top", 2);
  for (const [i, answer] of (await Neuron.load(readFileSync(model)))
    .predict(asked.rows)
    .entries()) {
    assert.deepEqual(
      theirs[i].ranking.map(({ label }) => label),
      answer.ranking.slice(0, 2).map(({ label }) => label),
    );
    assert.equal(theirs[i].ranking[0].probability, theirs[i].probability);
    assert.ok(Math.abs(theirs[i].familiarity - answer.familiarity) < 0.01);
  }
  const lines = atlas("predict", model, filesOf(asked), "--top", 9, "--csv").trimEnd().split("\n");
  assert.match(lines[0], /familiar,label2,probability2,label3,probability3$/);
  for (const line of lines.slice(1)) assert.match(line, /,"?'=1\+1/);
});

test("the familiar share can be set in training, when asking, and in the package", async () => {
  const many = filesOf(embeddings(300, 3));
  const model = trained(many, "--familiar-share", 0.5);
  const others = filesOf(embeddings(300, 4));
  const kept = (...more) =>
    json("predict", model, others, ...more).filter((each) => each.familiar).length / 300;
  assert.ok(Math.abs(kept() - 0.5) < 0.15, `${kept()}`);
  assert.ok(kept("--familiar-share", 0.99) > 0.95);
  const neuron = await Neuron.load(readFileSync(model));
  assert.equal(neuron.familiarShare, 0.5);
  neuron.familiarShare = 0.9;
  assert.throws(() => {
    neuron.familiarShare = 90;
  }, /at most 1/);
  assert.equal((await Neuron.load(neuron.save())).familiarShare, 0.9);
});

test("weights and joined labels mean the same in the command and the package", async () => {
  const weights = labels.map((_, i) => (i < 3 ? 0 : 1 + (i % 2)));
  const data = filesOf({ rows, labels });
  const model = trained(
    data,
    "--in-order",
    "--weights",
    saved("w.csv", csv([["weight"], ...weights.map((w) => [w])])),
  );
  atlas("join", model, "--label", "dog", "--into", "cat", "--out", model);
  const theirs = await Neuron.load(readFileSync(model));

  const ours = await fresh();
  ours.learn(rows, labels, { weights });
  ours.flush();
  ours.joinLabels("dog", "cat");
  assert.deepEqual(ours.describe(), theirs.describe());
  assert.ok(Math.abs(ours.chart(0, "cat").mean[0] - theirs.chart(0, "cat").mean[0]) < 1e-6);
  assert.deepEqual(
    ours.classify(asked.rows),
    asked.labels.map((label) => label.replace("dog", "cat")),
  );
  refused(
    /w.txt: row 1: .* is not a weight/,
    "train",
    data,
    "--weights",
    saved("w.txt", "1\n-2\n"),
    "-o",
    unused(),
  );
});

test("bench custom takes rows of floats", () => {
  const stream = ["custom", "--train", filesOf({ rows, labels }), "--test", filesOf(asked)];
  for (const method of ["atlas-plus", "lda", "nearest"]) {
    assert.equal(json("bench", ...stream, "--method", method).accuracy, 1);
  }
  assert.equal(json("bench", ...stream, "--method", "atlas-plus").floats, (30 * inputSize) / 2);
});

test("a lesson is taken back in the package, a worker and the command", async () => {
  const wrong = { rows: [asked.rows[0]], labels: ["dog"] };
  const all = { rows: [...rows, ...wrong.rows], labels: [...labels, ...wrong.labels] };
  const [never, neuron] = [await fresh(), await fresh()];
  never.learn(rows, labels);
  neuron.learn(all.rows, all.labels);
  assert.deepEqual(neuron.classify(wrong.rows), ["dog"]);
  const worker = await NeuronWorker.load(neuron.save());
  neuron.unlearn(wrong.rows, wrong.labels);
  await worker.unlearn(wrong.rows, wrong.labels);
  assert.deepEqual(neuron.save(), never.save());
  assert.deepEqual(await worker.save(), never.save());
  worker.dispose();
  assert.throws(() => neuron.unlearn(wrong.rows, ["dog"]), /row 0 is not among the examples/);

  const [model, mistakes, out] = [trained(filesOf(all)), filesOf(wrong), unused()];
  atlas("forget", model, "--examples", mistakes, "--out", out);
  assert.equal(json("predict", model, mistakes)[0].label, "dog");
  assert.equal(json("predict", out, mistakes)[0].label, "cat");
  const again = run(["forget", out, "--examples", mistakes, "--out", unused()]);
  assert.equal(again.status, 1);
  assert.match(again.stderr, /X.npy: row 0 is not among the examples kept of "dog"/);
});

test("class weights are an option, a property and part of the file", async () => {
  const classWeight = { cat: 0, "=1+1": 2, "a,b": 3 };
  const neuron = await Neuron.create({ inputSize, input: "embeddings", classWeight });
  neuron.learn(rows, labels);
  const loaded = await Neuron.load(neuron.save());
  assert.equal(loaded.classWeight, "cat=0,=1+1=2,a\\,b=3");
  assert.ok(!loaded.classify(asked.rows).includes("cat"));
  loaded.classWeight = "balanced";
  assert.deepEqual(loaded.classify(asked.rows), asked.labels);
  await assert.rejects(Neuron.create({ inputSize, classWeight: "balanced" }), /does not apply/);
  await assert.rejects(Neuron.create({ inputSize, classWeight: 2 }), /classWeight must be/);

  const model = trained(filesOf({ rows, labels }), "--class-weight", "cat=0");
  const first = (...args) => json("predict", model, filesOf(asked), ...args)[0].label;
  assert.notEqual(first(), "cat");
  assert.equal(first("--class-weight", "balanced"), "cat");
});
