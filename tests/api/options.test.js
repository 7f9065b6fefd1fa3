// The core's table of options, as the command and the package show it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Neuron } from "atlas-neuron";
import {
  assertSameFile,
  atlas,
  blobs,
  csv,
  idxPair,
  json,
  mnist,
  refused,
  root,
  run,
  saved,
  trained,
  unused,
} from "../support/files.js";

const { rows, labels } = blobs(90, 4);
const uneven = rows.map(([first, ...rest]) => [1e4 * first, ...rest]);
const table = saved(
  "table.csv",
  csv([["a", "b", "c", "d", "label"], ...uneven.map((row, i) => [...row, labels[i]])]),
);
const digits = idxPair(mnist("t10k", 200));

test("no option but --input chooses the kind, and one that does not apply is refused", () => {
  for (const option of ["--budget 100000000", "--landmarks 100", "--seed 3", "--follow"])
    assert.equal(json("inspect", trained(table, ...option.split(" "))).input, "table");
  const strangers = [
    "preset paper",
    "directions 4",
    "vote hand-set",
    "deskew",
    "shared",
    "prototypes 9",
    "digit",
  ];
  for (const option of strangers) {
    const [name] = option.split(" ");
    const cause = new RegExp(`${name} does not apply to a table`);
    refused(cause, "train", table, "--out", unused(), ...`--${option}`.split(" "));
  }
  refused(/--values .* looks like a table/, "train", table, "--out", unused(), "--values", "0-1");
  refused(/--side .* do not apply/, "train", table, "--out", unused(), "--side", "2");
  refused(/takes pixels, but/, "train", table, "--out", unused(), "--input", "pixels");
});

test("options written at their defaults change nothing, also with --from", () => {
  for (const data of [table, digits]) {
    const plain = trained(data);
    const facts = json("inspect", plain);
    const names = [
      "input",
      "preset",
      "seed",
      "budget",
      "landmarks",
      "directions",
      "prototypes",
      "vote",
      "follow",
      "deskew",
      "shared",
    ];
    const words = names.map((name) => `--${name}=${facts[name]}`);
    assertSameFile(trained(data, ...words), plain);
    assertSameFile(trained(data, "--from", plain, ...words), trained(data, "--from", plain));
    refused(
      /its landmarks is \d+, not 7/,
      "train",
      data,
      "--from",
      plain,
      "--landmarks",
      "7",
      "--out",
      unused(),
    );
  }
});

test("a bad value is a bad option, in the core's words", async () => {
  const { status, stderr } = run(["train", table, "--out", unused(), "--landmarks", "0"]);
  assert.equal(status, 2);
  assert.match(stderr, /--landmarks must be from 1 to 65536, not 0/);
  await assert.rejects(
    Neuron.create({ inputSize: 4, landmarks: 0 }),
    /landmarks must be from 1 to 65536, not 0/,
  );
  await assert.rejects(
    Neuron.create({ inputSize: 4, landmarks: 2 ** 32 + 1 }),
    /landmarks must be from 1/,
  );
});

test("the package refuses what does not apply, and takes the defaults", async () => {
  const defaults = { deskew: false, shared: false, directions: 0, budget: 0, preset: "plus" };
  const plain = await Neuron.create({ input: "table" });
  assert.deepEqual((await Neuron.create({ input: "table", ...defaults })).save(), plain.save());
  for (const [options, cause] of [
    [{ input: "table", deskew: true }, /deskew does not apply to a table/],
    [{ input: "embeddings", sample: rows }, /sample does not apply to embeddings/],
    [{ sample: rows }, /sample does not apply to pixels/],
    [{ features: rows }, /no option "features"/],
    [{ photographs: true }, /no option "photographs"/],
  ]) {
    await assert.rejects(Neuron.create({ inputSize: 4, ...options }), cause);
  }
});

test("features with a sample are those of the command", async () => {
  const neuron = await Neuron.create({ inputSize: 4, input: "features", sample: uneven });
  neuron.learn(uneven, labels);
  const file = trained(table, "--input", "features", "--in-order");
  assert.equal(json("inspect", file).standardised, true);
  // Only neurons with the very same scales merge.
  neuron.merge(await Neuron.load(readFileSync(file)));
  assert.equal(neuron.accuracy(uneven, labels), 1);
});

test("the order of a merge does not decide how pictures are prepared", () => {
  const [plain, framed] = [trained(digits), trained(digits, "--digit")];
  const reader = join(root, "models/digits.atlas");
  const alike = trained(digits, "--input", "drawings", "--deskew", "--digit");
  for (const order of [(all) => all, (all) => all.toReversed()]) {
    refused(/prepared as digits/, "merge", ...order([plain, framed]), "--out", unused());
    const out = unused();
    atlas("merge", ...order([reader, alike]), "--out", out);
    assert.equal(json("inspect", out).digit, true);
  }
});

test("inspect names the kind of input, and says that a neuron follows", () => {
  const said = atlas("inspect", trained(digits, "--input", "drawings", "--follow"));
  assert.match(said, /^Input +drawings$/m);
  assert.match(said, /^Follow +on$/m);
  assert.doesNotMatch(said, /pixels/);
  assert.doesNotMatch(atlas("inspect", trained(table)), /follow/i);
});
