import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { gzipSync } from "node:zlib";
import { digitFromStrokes, Neuron } from "atlas-neuron";
import { scribbles, stack } from "../../scripts/pretraining/digits.ts";
import { mnist } from "./mnist.js";
import { written } from "./written.js";

const neuron = await Neuron.pretrained();
const entry = import.meta.resolve("atlas-neuron");
const shipped = (name) => readFileSync(new URL(name, entry));

test("it is a plus neuron that reads 98.2% of MNIST's test set", () => {
  const { images, labels } = mnist("t10k");
  assert.equal(neuron.preset, "plus");
  assert.ok(neuron.accuracy(images, labels) >= 0.982);
});

test("it reads strokes in any unit, and finds them familiar", async () => {
  for (const [label, strokes] of Object.entries(written)) {
    for (const unit of [0.001, 1, 1e6]) {
      const scaled = strokes.map((stroke) => stroke.map(([x, y]) => [x * unit, (y + 500) * unit]));
      const [answer] = neuron.predict(await digitFromStrokes(scaled));
      assert.deepEqual([answer.label, answer.familiar], [label, true]);
    }
  }
});

test("it flags 85% of scribbles", async () => {
  const answers = neuron.predict(stack(await scribbles(500)));
  assert.ok(answers.filter(({ familiar }) => !familiar).length >= 0.85 * 500);
});

test("it and the module are at most 1.9 MB, gzipped", () => {
  const sizes = ["pretrained.atlas", "atlas.wasm"].map((name) => gzipSync(shipped(name)).length);
  assert.ok(sizes[0] + sizes[1] <= 1.9e6);
});

test("progress ends at the file's size", async () => {
  let last;
  await Neuron.pretrained({
    onProgress: (...progress) => {
      last = progress;
    },
  });
  assert.deepEqual(last, Array(2).fill(shipped("pretrained.atlas").length));
});

test("it works in a worker", async () => {
  const code = `
    import { parentPort, workerData } from "node:worker_threads";
    import { digitFromStrokes, Neuron } from ${JSON.stringify(entry)};
    const neuron = await Neuron.pretrained();
    parentPort.postMessage(neuron.classify(await digitFromStrokes(workerData)));`;
  const url = new URL(`data:text/javascript,${encodeURIComponent(code)}`);
  const worker = new Worker(url, { workerData: written[7] });
  const labels = await new Promise((done, fail) => worker.on("message", done).on("error", fail));
  assert.deepEqual(labels, ["7"]);
});
