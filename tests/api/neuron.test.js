// What the binding adds to the core: conversions, checks and lifetimes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { digitFromStrokes, Neuron } from "atlas-neuron";
import { mnist } from "../support/mnist.js";

const digits = mnist("t10k");

async function taught(options = {}) {
  const neuron = await Neuron.create({ inputSize: 784, ...options });
  neuron.learn(...digits.rows(0, 600));
  return neuron;
}

test("labels are text, and a number stands for its text", async () => {
  const neuron = await Neuron.create({ inputSize: 2 });
  const rows = Float32Array.of(0, 1, 1, 0, 5, 5, -3, -3);
  neuron.learn(rows, [7, "größe 😀", "<b>x</b>", "__proto__"]);
  neuron.learn(rows.subarray(0, 2), ["7"]);
  const expected = ["7", "größe 😀", "<b>x</b>", "__proto__"];
  assert.deepEqual(neuron.labels, expected);
  assert.deepEqual((await Neuron.load(neuron.save())).classify(rows), expected);
});

test("a step reports its page and what happened", async () => {
  const neuron = await taught({ preset: "paper" });
  const step = neuron.learn(...digits.rows(600, 128));
  assert.deepEqual([step.page, step.event, step.full], [0, "learned", false]);
  assert.ok(step.familiarity > 0.5 && step.familiarity < 1);
  const fresh = neuron.learn(...digits.rows(0, 1), { page: "new" });
  assert.deepEqual([fresh.page, fresh.event, neuron.pages], [1, "forked", 2]);
});

test("a score is its two parts, and the explanation ends at the chart's distance", async () => {
  for (const preset of ["paper", "plus"]) {
    const neuron = await taught({ preset, directions: 8 });
    const [image] = digits.rows(700, 1);
    const [{ label, ranking }] = neuron.predict(image);
    const [{ score, landmark, chart }] = ranking;
    assert.ok(Math.abs(score - landmark.score - chart.score) < 1e-4);
    const why = neuron.explain(image, label);
    assert.equal(why.reconstructions.length, 9);
    assert.ok(Math.abs(why.unexplained.at(-1) / chart.distance - 1) < 1e-3);
    assert.equal(why.landmark.distance, landmark.distance);
  }
});

test("bad arguments name the cause and change nothing", async () => {
  const neuron = await taught();
  const before = neuron.save();
  const [image] = digits.rows(0, 1);
  const calls = [
    [() => neuron.learn(image.subarray(1), [1]), /783/],
    [() => neuron.learn(image.with(5, Number.NaN), [1]), /NaN/],
    [() => neuron.predict(image.with(5, Number.POSITIVE_INFINITY)), /infinity/],
    [() => neuron.learn(image, []), /label/],
    [() => neuron.learn(image, [undefined]), /label/],
    [() => neuron.learn(image, [""]), /label/],
    [() => neuron.learn(image), /labels/],
    [() => neuron.learn("image", [1]), /Float32Array/],
    [() => neuron.learn(image, [1], { page: 9 }), /no page 9/],
    [() => neuron.learn(image, [1], { pgae: 0 }), /pgae/],
    [() => neuron.explain(image, "cat"), /cat/],
    [() => neuron.forgetPage(-1), /page/],
    [() => neuron.merge({}), /Neuron/],
    [() => neuron.save({ bits: 4 }), /bits/],
  ];
  for (const [call, cause] of calls) assert.throws(call, cause);
  assert.deepEqual(neuron.save(), before);

  const empty = await Neuron.create({ inputSize: 784 });
  assert.throws(() => empty.predict(image), /learned nothing/);
  await assert.rejects(Neuron.create({}), /inputSize/);
  await assert.rejects(digitFromStrokes([]), Error);
  await assert.rejects(Neuron.load(before.subarray(0, 1000)), /cut short/);
  await assert.rejects(Neuron.load(before.with(1000, ~before[1000])), /damaged/);
  await assert.rejects(Neuron.load(before.with(4, 200)), /newer/);
});

test("pages merge and are forgotten", async () => {
  const neuron = await taught();
  const other = await Neuron.create({ inputSize: 784 });
  const ink = new Float32Array(784).fill(1);
  other.learn(ink, ["ink"]);
  neuron.merge(other);
  assert.deepEqual([neuron.pages, neuron.classify(ink)], [2, ["ink"]]);
  neuron.forgetPage(1);
  neuron.forgetLabel(3);
  assert.deepEqual(neuron.labels.sort(), [..."012456789"]);
});

test("a disposed neuron throws, and its clone lives on", async () => {
  const neuron = await taught();
  const twin = neuron.clone();
  neuron.dispose();
  neuron.dispose();
  assert.throws(() => neuron.pages, /disposed/);
  assert.throws(() => twin.merge(neuron), /disposed/);
  assert.equal(twin.pages, 1);
});
