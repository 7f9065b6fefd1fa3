// The patch layer and the shared covariance, on stripes that pixels alone cannot tell apart.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Neuron, rowFromImage } from "atlas-neuron";
import sharp from "sharp";
import {
  atlas,
  folderOf,
  json,
  refused,
  saved,
  trained,
  uniform,
  unused,
} from "../support/files.js";

const next = uniform(5);

/** Planes of red, green and blue. A class is an angle and a spacing, in any colours and phase. */
function stripes(kind) {
  const [angle, rate, phase] = [((kind % 5) * Math.PI) / 8, kind < 5 ? 0.8 : 1.7, 7 * next()];
  const planes = [next(), next(), next()].map((tone) =>
    Array.from({ length: 1024 }, (_, at) => {
      const along = (at % 32) * Math.cos(angle) + Math.floor(at / 32) * Math.sin(angle);
      return 60 + 120 * tone + 45 * Math.sin(rate * along + phase) + 20 * next();
    }),
  );
  return planes.flat();
}

const rgba = (planes) =>
  Uint8Array.from({ length: 4096 }, (_, i) =>
    i % 4 === 3 ? 255 : planes[(i % 4) * 1024 + (i >> 2)],
  );
const png = (planes) =>
  sharp(rgba(planes), { raw: { width: 32, height: 32, channels: 4 } })
    .png()
    .toBuffer();
const batch = (count, coarse = []) =>
  Buffer.concat(
    Array.from({ length: count }, (_, i) => Buffer.from([...coarse, i % 10, ...stripes(i % 10)])),
  );

async function album(kinds, each) {
  const files = {};
  for (const kind of kinds) {
    for (let i = 0; i < each; i++) files[`${kind}/${i}.png`] = await png(stripes(kind));
  }
  return folderOf(files);
}

const small = ["--input", "photographs", "--prototypes", 24];
const model = trained(await album([0, 4], 15), ...small);

test("a few colour photographs get a patch layer, which the package reads too", async () => {
  assert.ok(json("eval", model, await album([0, 4], 10)).accuracy >= 0.95);
  const neuron = await Neuron.load(readFileSync(model));
  const row = await rowFromImage({ data: rgba(stripes(4)), width: 32, height: 32 }, 3072);
  const [{ label, ranking }] = neuron.predict(row);
  assert.equal(label, "4");
  assert.ok(ranking[0].shared > ranking[1].shared);
  assert.equal(neuron.prototypes().tiles.length, 24);
});

test("neurons with one layer merge, and forget what was merged", async () => {
  const [others, both] = [await album([2, 7], 15), unused()];
  atlas("merge", model, trained(others, "--like", model), "--out", both);
  assert.ok(json("eval", both, await album([0, 2, 4, 7], 5)).accuracy >= 0.95);
  refused(/patch layers apart/, "merge", model, trained(others, ...small), "--out", unused());
  atlas("forget", both, "--page", 1, "--out", both);
  assert.deepEqual(json("inspect", both).labels, json("inspect", model).labels);
});

test("the package's ready layer learns from five pictures a class", async () => {
  const neuron = await Neuron.forPhotographs();
  const look = (kind) => rowFromImage({ data: rgba(stripes(kind)), width: 32, height: 32 }, 3072);
  for (let i = 0; i < 15; i++) neuron.learn(await look(2 * (i % 3)), [2 * (i % 3)]);
  for (const kind of [0, 2, 4]) assert.deepEqual(neuron.classify(await look(kind)), [`${kind}`]);
});

test("a new layer answers before it has its first images, and after a flush", async () => {
  const neuron = await Neuron.create({ inputSize: 3072, input: "photographs", prototypes: 8 });
  const row = await rowFromImage({ data: rgba(stripes(1)), width: 32, height: 32 }, 3072);
  neuron.learn(row, ["a"]);
  assert.deepEqual(neuron.classify(row), ["a"]);
  neuron.flush();
  assert.deepEqual(neuron.classify(row), ["a"]);
});

test("grey and flat pictures work, or the message says why not", async () => {
  const grey = (kind) => png(stripes(kind).map((_, at, all) => all[at % 1024]));
  const greys = folderOf({ "0/a.png": await grey(0), "4/a.png": await grey(4) });
  assert.equal(json("eval", model, greys).accuracy, 1);
  refused(
    /patch layer needs square colour images/,
    "train",
    greys,
    "--input",
    "photographs",
    "-o",
    unused(),
  );
  const flat = folderOf({ "red/a.png": await png(Array(3072).fill(200, 0, 1024).fill(0, 1024)) });
  refused(/one flat colour/, "train", flat, ...small, "--out", unused());
  assert.ok(Number.isFinite(json("predict", model, join(flat, "red/a.png"))[0].probability));
});

const cifar = folderOf(
  Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`data_batch_${n}.bin`, batch(60)])),
);
const bench = (...args) => json("bench", "split-cifar10", "--data", cifar, "--method", ...args);

test("on a CIFAR stream, patches succeed where pixels fail", () => {
  const plus = bench("atlas-plus", ...small);
  assert.ok(plus.validation && plus.accuracy > 0.9, `${plus.accuracy}`);
  for (const method of ["lda", "ridge"])
    assert.ok(bench(method, "--input", "pixels").accuracy < 0.7);
});

test("the article's features come out of the cache as they went in", () => {
  const cache = folderOf();
  const { accuracy } = bench("lookup", "--cache", cache);
  assert.ok(accuracy > 0.9 && readdirSync(cache).length > 0, `${accuracy}`);
  assert.equal(bench("lookup", "--cache", cache).accuracy, accuracy);
});

test("a CIFAR batch is data like any other, and the wrong one is named", () => {
  const neuron = trained(join(cifar, "data_batch_1.bin"), ...small);
  assert.ok(json("eval", neuron, saved("test.bin", batch(20, [3]))).accuracy >= 0.9);
  const run = (files) => ["bench", "split-cifar10", "--method", "lda", "--data", folderOf(files)];
  refused(
    /is a batch of CIFAR-100, not of CIFAR-10/,
    ...run({ "data_batch_1.bin": batch(3, [3]) }),
  );
  refused(/holds CIFAR-100, not CIFAR-10/, ...run({ "train.bin": batch(3, [3]) }));
  refused(/cut short/, "eval", neuron, saved("cut.bin", batch(2).subarray(0, 5000)));
});
