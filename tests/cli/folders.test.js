// The command on picture files and folders of them. tests/readers has their formats and faults.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Neuron, rowFromImage } from "atlas-neuron";
import sharp from "sharp";
import {
  folderOf,
  json,
  mnist,
  refused,
  root,
  run,
  saved,
  trained,
  unused,
} from "../support/files.js";

const pretrained = join(root, "models/digits.atlas");
const grey = (row) => sharp(Buffer.from(row), { raw: { width: 28, height: 28, channels: 1 } });
const plain = (background) => sharp({ create: { width: 9, height: 7, channels: 3, background } });

async function picturesOf({ rows, labels }, style) {
  const files = {};
  for (const [i, row] of rows.entries()) {
    const picture = style(grey(row).resize(28 + (i % 30), 28 + (i % 30)));
    const [ending, encoded] = i % 2 ? ["png", picture.png()] : ["JPG", picture.jpeg()];
    files[`${labels[i]}/${i}.${ending}`] = await encoded.toBuffer();
  }
  return files;
}

const lesson = await picturesOf(mnist("train", 200), (picture) => picture);
const exam = mnist("t10k", 60);
const model = trained(folderOf(lesson));
const seven = await grey(exam.rows[0]).resize(120, 140).negate().png().toBuffer();
const blank = await plain("white").png().toBuffer();

test("a folder of PNG and JPEG pictures of mixed sizes is learned", async () => {
  const { accuracy, count } = json("eval", model, folderOf(await picturesOf(exam, (p) => p)));
  assert.equal(count, 60);
  assert.ok(accuracy > 0.8, `${accuracy}`);
  assert.equal(json("inspect", model).inputSize, 784);
});

test("colour is kept if the pictures have it, as the package reads it", async () => {
  const files = {};
  for (const name of ["red", "green", "blue"])
    files[`${name}/a`] = await plain(name).png().toBuffer();
  const folder = folderOf(files);
  const file = trained(folder, "--input", "pixels", "--side", 4);
  const neuron = await Neuron.load(readFileSync(file));
  assert.equal(neuron.inputSize, 48);
  const pixel = { data: Uint8Array.of(10, 200, 30, 255), width: 1, height: 1 };
  assert.deepEqual(neuron.classify(await rowFromImage(pixel, 48)), ["green"]);
  assert.equal(
    json("inspect", trained(folder, "--input", "pixels", "--channels", 1)).inputSize,
    784,
  );
});

test("a neuron trained with --digit prepares its pictures unasked", async () => {
  const neuron = trained(folderOf(lesson), "--digit");
  const dark = folderOf(await picturesOf(exam, (picture) => picture.negate()));
  assert.ok(json("eval", neuron, dark).accuracy > 0.75);
  assert.ok(json("eval", model, dark).accuracy < 0.5);
});

test("a picture may come through a pipe, and one without --digit gets a hint", () => {
  const { stdout } = run(["predict", pretrained, "-", "--digit"], { input: seven });
  assert.match(stdout, /^- +7 /m);
  assert.match(run(["predict", pretrained, "-"], { input: seven }).stderr, /add --digit/);
});

test("a blank picture is reported as blank, beside the other answers", () => {
  const folder = folderOf({ "7/a.png": blank, "7/b.png": seven });
  const { status, stdout, stderr } = run(["predict", pretrained, folder, "--digit", "--json"]);
  const [first, second] = JSON.parse(stdout);
  assert.deepEqual(first, { file: join(folder, "7/a.png"), label: null, blank: true });
  assert.equal(second.label, "7");
  assert.match(stderr, /a.png: the picture is blank/);
  assert.equal(status, 1);

  const report = json("eval", pretrained, folder, "--digit");
  assert.deepEqual([report.accuracy, report.blank], [0.5, 1]);
  assert.match(run(["train", folder, "--digit", "--out", unused()]).stderr, /a.png: blank/);
  refused(
    /all its pictures are blank/,
    "train",
    folderOf({ "7/a.png": blank }),
    "--digit",
    "-o",
    unused(),
  );
});

test("each subcommand tells the reader what kind of input its neuron has learned", async () => {
  const neuron = await Neuron.create({ inputSize: 768, input: "embeddings" });
  neuron.learn(
    Float32Array.from({ length: 2 * 768 }, (_, i) => Math.sin(i * i) / 20),
    ["0", "1"],
  );
  const [file, folder] = [saved("e.atlas", neuron.save()), folderOf(lesson)];
  const cause = /holds pictures, but the neuron has learned embeddings/;
  refused(cause, "eval", file, folder);
  refused(cause, "predict", file, saved("7.png", seven));
  refused(cause, "train", folder, "--from", file, "--out", unused());
});
