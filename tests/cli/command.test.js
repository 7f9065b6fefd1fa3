// The command on IDX files: train, eval, predict, inspect, merge and forget.
import assert from "node:assert/strict";
import { existsSync, readFileSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Neuron } from "atlas-neuron";
import sharp from "sharp";
import {
  assertSameFile,
  atlas,
  blobs,
  csv,
  folderOf,
  idx,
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

const lesson = mnist("train", 1500);
const exam = mnist("t10k", 500);
const training = idxPair(lesson);
const testing = idxPair(exam);
const model = trained(training);
const digits = [..."0123456789"];

// Another world: mirrored images under the labels 10 to 19.
const mirror = ({ rows, labels }) =>
  idxPair({ pixels: rows.flatMap((row) => row.toReversed()), labels: labels.map((l) => l + 10) });
const mirrored = mirror(lesson);

for (const [preset, least] of Object.entries({ paper: 0.964, plus: 0.975 })) {
  test(`one pass over MNIST with ${preset} reads ${least} of its test set`, () => {
    const images = (part) => join(process.env.ATLAS_MNIST, `${part}-images-idx3-ubyte`);
    const neuron = trained(images("train"), "--preset", preset);
    const { accuracy, count } = json("eval", neuron, images("t10k"));
    assert.equal(count, 10000);
    assert.ok(accuracy >= least, `${accuracy}`);
    assert.equal(json("inspect", neuron).pages, 1);
  });
}

test("gzipped files, named labels, a pipe and any threads give the same neuron", () => {
  const images = gzipSync(idx([1500, 28, 28], lesson.pixels));
  const labels = gzipSync(idx([1500], lesson.labels));
  const folder = folderOf({ "b-images.idx3-ubyte.gz": images, "b-labels.idx1-ubyte.gz": labels });
  assertSameFile(trained(join(folder, "b-images.idx3-ubyte.gz"), "--threads", 3), model);
  const apart = ["--labels", saved("answers", labels)];
  assertSameFile(trained(saved("pictures", images), ...apart, "--threads", 1), model);
  const out = unused();
  assert.equal(run(["train", "-", ...apart, "--out", out], { input: images }).status, 0);
  assertSameFile(out, model);
});

test("the seed and --in-order change the order", () => {
  const files = [model, trained(training, "--seed", 1), trained(training, "--in-order")];
  const means = files.map((file) => readFileSync(file).subarray(-2000).toString("hex"));
  assert.equal(new Set(means).size, 3);
});

test("two stages give the same neuron in one run or two", () => {
  assertSameFile(trained(mirrored, "--from", model), trained(training, mirrored));
});

test("eval, predict and the package agree, class by class", async () => {
  const answers = json("predict", model, testing);
  const confusion = digits.map(() => digits.map(() => 0));
  for (const { row, label } of answers) confusion[exam.labels[row]][label]++;
  const report = json("eval", model, testing);
  assert.deepEqual(report.labels, digits);
  assert.deepEqual(report.confusion, confusion);
  assert.ok(report.accuracy > 0.9 && report.accuracy < 1, `${report.accuracy}`);
  for (const { label, count, correct, accuracy, mistakes } of report.classes) {
    assert.equal(count, exam.labels.filter((each) => each === Number(label)).length);
    assert.equal(correct, confusion[label][label]);
    assert.equal(accuracy, correct / count);
    assert.equal(
      Object.values(mistakes).reduce((sum, times) => sum + times, correct),
      count,
    );
  }

  const table = atlas("eval", model, testing);
  assert.match(table, new RegExp(`^Correct +${report.correct} of 500$`, "m"));
  assert.match(table, new RegExp(`^7 +${confusion[7].join(" +")}$`, "m"));

  const neuron = await Neuron.load(readFileSync(model));
  for (const [i, answer] of neuron
    .predict(Float32Array.from(exam.pixels, (x) => x / 255))
    .entries()) {
    assert.equal(answers[i].label, answer.label);
    assert.ok(Math.abs(answers[i].probability - answer.probability) < 0.01);
    assert.ok(Math.abs(answers[i].familiarity - answer.familiarity) < 0.01);
  }
});

test("a label stays text in a table, in CSV and in JSON", () => {
  const names = ["=1+1", '@"é",\x1b[2J', "-1"];
  const { rows, labels } = blobs(60, 4, { names });
  const quoted = labels.map((label) => `"${label.replaceAll('"', '""')}"`);
  const data = saved("odd.csv", csv(rows.map((row, i) => [...row, quoted[i]])));
  const neuron = trained(data);
  assert.deepEqual(
    json("predict", neuron, data).map(({ label }) => label),
    labels,
  );

  const [header, ...lines] = atlas("predict", neuron, data, "--csv").trimEnd().split("\n");
  assert.equal(header, "file,row,label,probability,familiarity,familiar");
  const cells = [`"'=1+1"`, `"'@""é"",\x1b[2J"`, "-1"];
  for (const [i, label] of labels.entries()) {
    assert.ok(lines[i].startsWith(`${data},${i},${cells[names.indexOf(label)]},`), lines[i]);
  }
  for (const args of [
    ["predict", neuron, data],
    ["eval", neuron, data],
    ["inspect", neuron],
  ]) {
    assert.ok(atlas(...args).includes('@"é",\\x1b[2J'));
  }
});

test("many predictions make one JSON array", () => {
  const { rows, labels } = blobs(10_001, 2);
  const neuron = trained(saved("few.csv", csv(rows.slice(0, 99).map((r, i) => [...r, labels[i]]))));
  const answers = json("predict", neuron, saved("many.csv", csv(rows)));
  assert.deepEqual(
    answers.map(({ label }) => label),
    labels,
  );
});

test("inspect tells what a neuron holds", () => {
  const paper = trained(training, "--preset", "paper", "--landmarks", 5, "--directions", 3);
  const { pages, floats, labels, bytes, preset, contents } = json("inspect", paper);
  assert.deepEqual([pages, labels, preset], [1, digits, "paper"]);
  assert.equal(floats, 10 * (5 * 256 + 4 * 784));
  assert.equal(bytes, readFileSync(paper).length);
  assert.equal(contents[0].examples, 1500);
  assert.match(atlas("inspect", paper), /^Landmarks +5\nDirections +3$/m);
});

test("inspect draws a line for each chart, starting with its mean", async () => {
  const png = unused("charts.png");
  atlas("inspect", model, "--png", png);
  const { width, height } = await sharp(png).metadata();
  assert.deepEqual([width, height], [4 + 17 * 60, 4 + 10 * 60]);
  const neuron = await Neuron.load(readFileSync(model));
  const { mean } = neuron.chart(0, "7");
  const tile = await sharp(png)
    .extract({ left: 4, top: 4 + 7 * 60, width: 56, height: 56 })
    .raw()
    .toBuffer();
  for (const [i, ink] of mean.entries()) {
    const drawn = tile[4 * (2 * Math.floor(i / 28) * 56 + 2 * (i % 28))];
    assert.ok(Math.abs(drawn - (255 * ink) / Math.max(...mean)) < 1.01);
  }
  refused(/there is no page 1/, "inspect", model, "--png", png, "--page", 1);
  refused(/is the neuron itself/, "inspect", model, "--png", model);
});

test("merge keeps both worlds, and forget takes one away", () => {
  const both = unused();
  atlas("merge", model, trained(mirrored), "--out", both);
  assert.equal(json("inspect", both).pages, 2);
  assert.equal(json("inspect", both).labels.length, 20);
  // Upside down, many digits look like others.
  assert.ok(json("eval", both, testing).accuracy > 0.75);
  assert.ok(json("eval", both, mirror(exam)).accuracy > 0.75);

  const first = unused();
  atlas("forget", both, "--page", 1, "--out", first);
  assert.deepEqual(json("inspect", first).contents, json("inspect", model).contents);
  assert.equal(json("eval", first, mirror(exam)).accuracy, 0);

  atlas("forget", first, "--label", 7, "--out", first);
  assert.deepEqual(json("inspect", first).labels, [..."012345689"]);
  assert.match(run(["eval", first, testing]).stderr, /1 label that the neuron has not learned/);

  refused(/there is no page 2/, "forget", both, "--page", 2, "--out", first);
  refused(/"x"/, "forget", both, "--label", "x", "--out", first);
  const paper = trained(training, "--preset", "paper");
  refused(/differ in preset: "plus" and "paper"/, "merge", model, paper, "--out", first);
});

test("bad IDX files are refused with the file and the cause", () => {
  const images = idx([2, 2, 2], [1, 2, 3, 4, 5, 6, 7, 8]);
  const labels = idx([2], [0, 1]);
  const damaged = gzipSync(images);
  damaged[damaged.length - 6] ^= 1;
  for (const [cause, files] of [
    [/a-images: is empty/, ["", labels]],
    [/a-images: is cut short in its header/, [images.subarray(0, 9), labels]],
    [/a-images: is cut short: its header promises 2 rows/, [images.subarray(0, -1), labels]],
    [/a-images: is cut short/, [gzipSync(images).subarray(0, -9), labels]],
    [/a-images: its gzip data is damaged/, [damaged, labels]],
    [/a-images: is longer than its header says/, [Buffer.concat([images, labels]), labels]],
    [/promises 4000000000 rows/, [idx([4e9, 28, 28], [1]), labels]],
    [/longer than the limit of 262144/, [idx([2, 4e9, 4e9], [1]), labels]],
    [/a-images: holds no data/, [idx([0, 2, 2], []), labels]],
    [/a-images: holds one number a row/, [labels, labels]],
    [/a-labels: holds images/, [images, images]],
    [/has 2 rows, but .*a-labels has 3 labels/, [images, idx([3], [0, 1, 2])]],
  ]) {
    const out = unused();
    const folder = folderOf({ "a-images": files[0], "a-labels": files[1] });
    refused(cause, "train", join(folder, "a-images"), "--out", out);
    assert.ok(!existsSync(out));
  }
  refused(/alone: found no label file/, "train", saved("alone", images), "--out", unused());
  refused(/nothing: No such file/, "train", training, unused("nothing"), "--out", unused());
  refused(
    /a row has 4 numbers, but the neuron takes 784/,
    "predict",
    model,
    saved("small", images),
  );
});

test("bad neurons are refused with the file and the cause", () => {
  const bytes = readFileSync(model);
  const changed = (at) => Buffer.from(bytes).fill(bytes[at] ^ 64, at, at + 1);
  for (const [cause, file] of [
    [/is empty/, ""],
    [/not an .atlas file/, "x,y\n1,2\n"],
    [/is cut short/, bytes.subarray(0, 5000)],
    [/checksum/, changed(5000)],
    [/newer than this release/, changed(4)],
  ]) {
    refused(new RegExp(`bad.atlas: .*${cause.source}`), "eval", saved("bad.atlas", file), testing);
  }
  const sparse = saved("huge.atlas", bytes);
  truncateSync(sparse, 15e9);
  refused(/longer than its header says/, "inspect", sparse);
  truncateSync(sparse, 17e9);
  refused(/larger than the limit of 16000 MB/, "inspect", sparse);
  refused(/Is a directory/, "inspect", dirname(model));
  refused(/is a neuron, expected data/, "eval", model, model);
});

test("bad options are refused", () => {
  const train = ["train", training, "--out", unused()];
  refused(/--out is required/, "train", training);
  refused(/--batch/, ...train, "--batch", 0);
  refused(/--preset/, ...train, "--preset", "best");
  refused(/its preset is plus/, ...train, "--from", model, "--preset", "paper");
  refused(/too small/, ...train, "--budget", 10);
  refused(/fewer rows than --skip/, ...train, "--from", model, "--skip", 1501);
  refused(/subcommand/);
});

test("each help has an example, and the version is the package's", () => {
  for (const name of ["train", "eval", "predict", "inspect", "merge", "forget"]) {
    assert.match(atlas(name, "--help"), new RegExp(`Examples?:\\s+atlas ${name} `));
  }
  const { version } = JSON.parse(readFileSync(join(root, "package.json")));
  assert.equal(atlas("--version"), `atlas ${version}\n`);
});
