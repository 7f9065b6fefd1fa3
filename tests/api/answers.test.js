// Among many classes, a ranking is made when it is read. A program must not be able to tell.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Neuron } from "atlas-neuron";

const inputSize = 16;
const rowOf = (seed) =>
  Float32Array.from({ length: inputSize }, (_, k) => Math.sin(seed * k + k * k));

async function knowing(classes) {
  const neuron = await Neuron.create({ inputSize, input: "embeddings" });
  const labels = Array.from({ length: classes }, (_, label) => label);
  neuron.learn(labels.map(rowOf), labels);
  return neuron;
}

test("a ranking that is made late is sorted, can be copied, and outlives the neuron", async () => {
  const neuron = await knowing(40);
  const [read, cloned, written, replaced] = neuron.predict([7, 7, 7, 7].map(rowOf));
  neuron.forgetLabel(7);
  neuron.dispose();

  const { ranking } = read;
  assert.equal(read.ranking, ranking);
  assert.equal(new Set(ranking.map(({ label }) => label)).size, 40);
  assert.deepEqual([ranking[0].label, ranking[0].probability], ["7", read.probability]);
  assert.ok(ranking.every(({ score }, i) => i === 0 || score <= ranking[i - 1].score));
  assert.deepEqual(structuredClone(cloned), { ...read });
  assert.equal(JSON.stringify(written), JSON.stringify(read));
  replaced.ranking = ranking.slice(0, 2);
  assert.equal(new Proxy(replaced, {}).ranking.length, 2);
});

test("answers that cross the boundary in several pieces stay with their rows", async () => {
  const classes = 400;
  const neuron = await knowing(classes);
  const rows = Array.from({ length: classes }, (_, label) => rowOf(label));
  const answers = neuron.predict(rows);
  assert.deepEqual(
    answers.map(({ label }) => label),
    neuron.classify(rows),
  );
  assert.deepEqual(answers.at(-1), neuron.predict(rows.at(-1))[0]);
});
