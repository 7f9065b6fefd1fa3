// The worker client, and neurons that are disposed or leaked.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { Neuron } from "atlas-neuron";
import { NeuronWorker } from "atlas-neuron/worker";
import { blobs, root } from "../support/files.js";
import { written } from "../support/written.js";

const { rows, labels } = blobs(300, 8);
const images = Float32Array.from(rows.flat());

function script(code, ...options) {
  const all = [...options, "--input-type=module", "--eval", code];
  return execFileSync(process.execPath, all, { cwd: root, encoding: "utf8", timeout: 120_000 });
}

test("a worker's neuron is the same as one in this thread", async () => {
  const here = await Neuron.create({ inputSize: 8 });
  const there = await NeuronWorker.create({ inputSize: 8 });
  const calls = [
    ["learn", images, labels],
    ["flush"],
    ["predict", images],
    ["classify", images],
    ["accuracy", images, labels],
    ["explain", images.slice(0, 8), "1"],
    ["nearest", images.slice(0, 8), images, 3],
    ["chart", 0, "1"],
    ["morph", 0, "1", Float32Array.of(1)],
    ["renameLabel", "1", "one"],
    ["forgetLabel", "2"],
    ["describe"],
    ["save"],
    ["forgetPage", 0],
    ["describe"],
  ];
  // None is awaited before the next is made.
  const results = await Promise.all(calls.map(([method, ...args]) => there[method](...args)));
  assert.deepEqual(
    results,
    calls.map(([method, ...args]) => here[method](...args)),
  );
  there.dispose();
});

test("a worker reads digits, reports its download and merges", async () => {
  const progress = [];
  const neuron = await NeuronWorker.forDigits({
    onProgress: (done, all) => progress.push(done / all),
  });
  assert.deepEqual([progress[0], progress.at(-1)], [0, 1]);
  assert.deepEqual(await neuron.classify(await neuron.digitFromStrokes(written[4])), ["4"]);
  const { pages } = await neuron.state();
  const [, after] = await Promise.all([neuron.merge(await neuron.save()), neuron.state()]);
  assert.equal(after.pages, 2 * pages);
  neuron.dispose();
});

test("a worker tells its embedder, and refuses a file made with another", async () => {
  const file = (await Neuron.create({ inputSize: 8, embedder: "small", follow: true })).save();
  await assert.rejects(NeuronWorker.load(file, { embedder: "large" }), /small/);
  const neuron = await NeuronWorker.load(file, { embedder: "small" });
  assert.partialDeepStrictEqual(await neuron.state(), { embedder: "small", follow: true });
  neuron.dispose();
});

test("a worker's errors arrive with their cause, and it lives on", async () => {
  await assert.rejects(NeuronWorker.load(Uint8Array.of(1, 2)), /not an .atlas file/);
  const neuron = await NeuronWorker.create({ inputSize: 8 });
  await assert.rejects(neuron.predict(images), /learned nothing/);
  await assert.rejects(neuron.learn(["1"], ["a"]), TypeError);
  await assert.rejects(
    neuron.learn(images, () => {}),
    /cloned/,
  );
  await neuron.learn(images, labels);
  const pending = neuron.predict(images);
  neuron.dispose();
  await assert.rejects(pending, /disposed/);
  await assert.rejects(neuron.state(), /disposed/);
});

/** The bytes of all buffers that a message holds. */
const weight = (value) =>
  ArrayBuffer.isView(value)
    ? value.buffer.byteLength
    : Object.values(typeof value === "object" ? (value ?? {}) : {}).reduce(
        (sum, part) => sum + weight(part),
        0,
      );

test("a worker is sent the part of a buffer that a view shows, and no more", async (context) => {
  const sent = context.mock.method(Worker.prototype, "postMessage").mock;
  const all = new Float32Array(2 ** 20).fill(1);
  all.set(images, 8);
  const row = (i) => all.subarray(8 + 8 * i, 16 + 8 * i);
  const tensor = (i) => ({ data: row(i), dims: [1, 8] });
  const sample = [tensor(0), tensor(1), tensor(2)];
  const lessons = [
    [all.subarray(8, 808), labels.slice(0, 100), { weights: all.subarray(-100) }],
    [[row(100), row(101)], labels.slice(100, 102)],
    [tensor(102), all.subarray(-1)],
  ];
  const here = await Neuron.create({ inputSize: 8, input: "features", sample });
  const there = await NeuronWorker.create({ inputSize: 8, input: "features", sample });
  for (const lesson of lessons)
    assert.deepEqual(await there.learn(...lesson), here.learn(...lesson));
  assert.deepEqual(await there.save(), here.save());

  const file = here.save();
  await there.merge(Buffer.concat([file], 2 ** 22).subarray(0, file.length));
  const data = new Uint8ClampedArray(all.buffer, 4096, 4 * 9);
  await there.rowFromImage({ data, width: 3, height: 3 }, 9);
  assert.ok(weight(sent.calls.map((call) => call.arguments)) < file.length + 5000);
  there.dispose();
});

test("a worker's errors cross as plain data, since Safari 16 clones no Error", async (context) => {
  const heard = context.mock.method(Worker.prototype, "emit").mock;
  await assert.rejects(NeuronWorker.create({ inputSize: -1 }), TypeError);
  const [reply] = heard.calls.map((call) => call.arguments[1]).filter((it) => it?.error);
  assert.equal(Object.getPrototypeOf(reply.error), Object.prototype);
});

test("a worker that is never disposed lets Node exit", () => {
  const code = `import { NeuronWorker } from "atlas-neuron/worker";
    console.log((await (await NeuronWorker.create({ inputSize: 3 })).state()).preset);`;
  assert.equal(script(code), "plus\n");
});

test("a disposed neuron throws, even if it is disposed in the middle of a call", async () => {
  const [neuron, other] = [await Neuron.create({ inputSize: 8 }), await Neuron.forDigits()];
  const disposing = Object.defineProperty([...labels], 5, { get: () => neuron.dispose() ?? "0" });
  assert.throws(() => neuron.learn(images, disposing), Error);
  neuron.dispose();
  for (const use of [() => neuron.predict(images), () => neuron.pages, () => other.merge(neuron)]) {
    assert.throws(use, /disposed/);
  }
  assert.equal(other.labels.length, 10);
});

test("leaked neurons end in an error at worst, and their memory comes back", () => {
  const code = `import { Neuron } from "atlas-neuron";
    import { setImmediate } from "node:timers/promises";
    const neuron = await Neuron.create({ inputSize: 2 ** 18 });
    // The rows differ, since repeats of one are stored once.
    const rows = new Float32Array(40 * 2 ** 18).map((_, i) => (i % 1009) / 1009);
    const lesson = [rows, Array(40).fill("a")];
    try {
      for (;;) neuron.clone().learn(...lesson);
    } catch (error) {
      console.log(error.message);
    }
    // Each collection ends in a later task, as do the finalizers of the one before.
    for (let i = 0; i < 3; i++) await gc({ type: "major", execution: "async" }).then(setImmediate);
    neuron.learn(...lesson);
    console.log(neuron.waiting);`;
  assert.equal(script(code, "--expose-gc"), "out of memory\n40\n");
});
