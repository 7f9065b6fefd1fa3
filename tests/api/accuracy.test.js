// Both presets on all of MNIST, natively and in WebAssembly.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { Neuron } from "atlas-neuron";
import { mnist, mnistFile } from "../support/mnist.js";

const train = mnist("train");
const held = mnist("t10k");
const folder = mkdtempSync(join(tmpdir(), "atlas-"));
after(() => rmSync(folder, { recursive: true }));

const command = join(import.meta.dirname, "../../build/native/atlas");
const atlas = (...args) => execFileSync(command, args, { stdio: "pipe" });
const heldImages = mnistFile("t10k-images-idx3-ubyte");
const nativeAccuracy = (model, ...options) =>
  JSON.parse(atlas("eval", model, heldImages, "--json", ...options)).accuracy;

/** The command is scored against the package's answers, given as the true labels. */
function agreement(model, neuron) {
  const header = readFileSync(mnistFile("t10k-labels-idx1-ubyte")).subarray(0, 8);
  const answers = join(folder, "answers-idx1-ubyte");
  writeFileSync(answers, Buffer.concat([header, Uint8Array.from(neuron.classify(held.images))]));
  return nativeAccuracy(model, "--labels", answers);
}

function atLeast(t, what, value, least) {
  t.diagnostic(`${what}: ${value}`);
  assert.ok(value >= least, `${what} is ${value}, under ${least}`);
}

for (const [preset, least] of Object.entries({ paper: 0.964, plus: 0.975 })) {
  describe(preset, async () => {
    const neuron = await Neuron.create({ inputSize: 784, preset });
    for (let first = 0; first < 60000; first += 128) neuron.learn(...train.rows(first, 128));
    const accuracy = neuron.accuracy(held.images, held.labels);

    test("one pass in WebAssembly reads MNIST, and the command agrees with its file", (t) => {
      assert.equal(neuron.pages, 1);
      atLeast(t, "accuracy", accuracy, least);
      const model = join(folder, "package.atlas");
      writeFileSync(model, neuron.save());
      atLeast(t, "agreement", agreement(model, neuron), 0.999);
    });

    test("one native pass reads MNIST, and the package agrees with its file", async (t) => {
      const model = join(folder, `${preset}.atlas`);
      atlas("train", mnistFile("train-images-idx3-ubyte"), "--preset", preset, "--out", model);
      atLeast(t, "accuracy", nativeAccuracy(model), least);
      atLeast(t, "agreement", agreement(model, await Neuron.load(readFileSync(model))), 0.999);
    });

    test("a compact file costs at most 0.1 point", async (t) => {
      for (const bits of [16, 8]) {
        const compact = await Neuron.load(neuron.save({ bits }));
        atLeast(t, `${bits} bits`, compact.accuracy(held.images, held.labels), accuracy - 0.001);
      }
    });
  });
}
