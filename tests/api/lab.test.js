// atlas-neuron/lab: the worlds and learners that the page races.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Learner, pixelOrigins, rotateImages, shufflePixels } from "atlas-neuron/lab";

const PIXELS = 784;
const folder = process.env.ATLAS_MNIST;
assert.ok(folder, "ATLAS_MNIST is not set: source scripts/toolchain.sh");

function mnist(half, count) {
  const read = (name) => readFileSync(`${folder}/${half}-${name}-ubyte`);
  const bytes = read("images-idx3").subarray(16, 16 + count * PIXELS);
  return {
    images: new Float32Array(bytes).map((byte) => byte / 255),
    labels: [...read("labels-idx1").subarray(8, 8 + count)],
  };
}

const [training, testing] = [mnist("train", 2560), mnist("t10k", 500)];

function only(classes, { images, labels }) {
  const rows = labels.flatMap((label, row) => (classes.includes(label) ? row : []));
  const kept = new Float32Array(rows.length * PIXELS);
  for (const [at, row] of rows.entries()) {
    kept.set(images.subarray(row * PIXELS, (row + 1) * PIXELS), at * PIXELS);
  }
  return { images: kept, labels: rows.map((row) => labels[row]) };
}

function train(learner, { images, labels }) {
  for (let first = 0; first < labels.length; first += learner.batch) {
    const end = first + learner.batch;
    learner.learn(images.subarray(first * PIXELS, end * PIXELS), labels.slice(first, end));
  }
  learner.endStream();
}

const accuracy = (learner, { images, labels }) => learner.accuracy(images, labels);
const create = (method, more) =>
  Learner.create({ method, inputSize: PIXELS, classes: 10, ...more });

test("a shuffled world takes each pixel from where pixelOrigins says", async () => {
  const places = Float32Array.from({ length: PIXELS }, (_, place) => place);
  const origins = await pixelOrigins(PIXELS, 7, 2);
  assert.deepEqual([...(await shufflePixels(places, PIXELS, 7, 2))], [...origins]);
  assert.deepEqual([...origins.toSorted()], [...places]);
  assert.notDeepEqual(await pixelOrigins(PIXELS, 7, 3), origins);
  assert.notDeepEqual(await pixelOrigins(PIXELS, 8, 2), origins);
});

test("a quarter turn is anticlockwise", async () => {
  const turned = await rotateImages(Float32Array.of(1, 2, 3, 4, 5, 6, 7, 8, 9), 3, 90);
  assert.deepEqual([...turned].map(Math.round), [3, 6, 9, 2, 5, 8, 1, 4, 7]);
});

for (const [method, options, least, most] of [
  ["sgd", {}, 0, 0.1],
  ["derpp", { buffer: 200 }, 0.8, 1],
  ["atlas", {}, 0.95, 1],
  ["atlas-plus", {}, 0.95, 1],
]) {
  test(`${method} keeps ${least} to ${most} of two classes after learning two more`, async () => {
    const learner = await create(method, { tuning: "split", options });
    train(learner, only([0, 1], training));
    assert.ok(accuracy(learner, only([0, 1], testing)) > 0.95);
    train(learner, only([2, 3], training));
    const kept = accuracy(learner, only([0, 1], testing));
    assert.ok(kept >= least && kept <= most, `it kept ${kept}`);
  });
}

test("a neuron reports its fork, and a network has no pages", async () => {
  const [neuron, network] = [await create("atlas-plus"), await create("sgd")];
  train(neuron, training);
  train(neuron, { ...training, images: await shufflePixels(training.images, PIXELS, 0, 1) });
  assert.deepEqual([neuron.paging.page, neuron.paging.pages], [1, 2]);
  assert.equal(network.paging, undefined);
  assert.equal(network.floats, 785 * 100 + 101 * 100 + 101 * 10);
});

test("bad arguments name their cause and change nothing", async () => {
  await assert.rejects(create("magic"), /magic/);
  await assert.rejects(create("sgd", { options: { colour: 1 } }), /colour/);
  await assert.rejects(shufflePixels(new Float32Array(5), 4, 0), /5/);
  await assert.rejects(rotateImages(new Float32Array(4), 2, Number.NaN), /degrees/);

  const learner = await create("sgd");
  const image = testing.images.slice(0, PIXELS);
  assert.throws(() => learner.classify(image), /learned nothing/);
  train(learner, training);
  const before = learner.classify(testing.images);
  assert.throws(() => learner.learn(image, [1, 2]), /one label/);
  assert.throws(() => learner.learn(image, [10]), /label/);
  assert.throws(() => learner.learn(image.with(3, Number.NaN), [1]), /finite/);
  assert.deepEqual(learner.classify(testing.images), before);

  learner.dispose();
  assert.throws(() => learner.floats, /disposed/);
});
