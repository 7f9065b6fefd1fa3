import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { digitFromStrokes, Neuron } from "atlas-neuron";
import { written } from "../support/written.js";

const neuron = await Neuron.forDigits();
const entry = import.meta.resolve("atlas-neuron");
const shipped = (name) => readFileSync(new URL(name, entry));

test("it reads strokes in any unit, and finds them familiar", async () => {
  for (const [label, strokes] of Object.entries(written)) {
    for (const unit of [0.001, 1, 1e6]) {
      const scaled = strokes.map((stroke) => stroke.map(([x, y]) => [x * unit, (y + 500) * unit]));
      const [answer] = neuron.predict(await digitFromStrokes(scaled));
      assert.deepEqual([answer.label, answer.familiar], [label, true]);
    }
  }
});

test("progress ends at the file's size", async () => {
  let last;
  await Neuron.forDigits({
    onProgress: (...progress) => {
      last = progress;
    },
  });
  assert.deepEqual(last, Array(2).fill(shipped("digits.atlas").length));
});

test("it works in a worker", async () => {
  const code = `
    import { parentPort, workerData } from "node:worker_threads";
    import { digitFromStrokes, Neuron } from ${JSON.stringify(entry)};
    const neuron = await Neuron.forDigits();
    parentPort.postMessage(neuron.classify(await digitFromStrokes(workerData)));`;
  const url = new URL(`data:text/javascript,${encodeURIComponent(code)}`);
  const worker = new Worker(url, { workerData: written[7] });
  const labels = await new Promise((done, fail) => worker.on("message", done).on("error", fail));
  assert.deepEqual(labels, ["7"]);
});
