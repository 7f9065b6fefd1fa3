// The command on picture files and folders of them.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { Neuron, rowFromImage } from "atlas-neuron";
import sharp from "sharp";
import { decodingGaps } from "./decoding.js";
import {
  assertSameFile,
  folderOf,
  json,
  mnist,
  refused,
  root,
  run,
  saved,
  trained,
  unused,
} from "./files.js";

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

test("stray files change nothing, and those that may matter are named", () => {
  const litter = { ".DS_Store": "x", "3/.DS_Store": "x", "3/._7.png": "x", "4/Thumbs.db": "x" };
  const folder = folderOf({ ...lesson, ...litter, "__MACOSX/3/a.png": "x", "3/b.heic": "x" });
  symlinkSync(folder, join(folder, "5/again"));
  const out = unused();
  assert.match(run(["train", folder, "--out", out]).stderr, /left out .*3\/b.heic and 1 more/);
  assertSameFile(out, model);
});

test("colour is kept if the pictures have it, as the package reads it", async () => {
  const files = {};
  for (const name of ["red", "green", "blue"])
    files[`${name}/a`] = await plain(name).png().toBuffer();
  const folder = folderOf(files);
  const neuron = await Neuron.load(readFileSync(trained(folder, "--side", 4)));
  assert.equal(neuron.inputSize, 48);
  const pixel = { data: Uint8Array.of(10, 200, 30, 255), width: 1, height: 1 };
  assert.deepEqual(neuron.classify(await rowFromImage(pixel, 48)), ["green"]);
  assert.equal(json("inspect", trained(folder, "--channels", 1)).inputSize, 784);
});

test("a neuron trained with --digit prepares its pictures unasked", async () => {
  const neuron = trained(folderOf(lesson), "--digit");
  const dark = folderOf(await picturesOf(exam, (picture) => picture.negate()));
  assert.ok(json("eval", neuron, dark).accuracy > 0.75);
  assert.ok(json("eval", model, dark).accuracy < 0.5);
});

test("every encoding and orientation decodes as in another library", async () => {
  const files = {
    "16 bits.png": sharp(seven).toColourspace("grey16").png(),
    "interlaced.png": sharp(seven).toColourspace("rgb16").png({ progressive: true }),
    "palette.png": sharp(seven).png({ palette: true }),
    "progressive.jpg": sharp(seven).jpeg({ progressive: true, quality: 98 }),
    "cmyk.jpg": sharp(seven).toColourspace("cmyk").jpeg({ quality: 98 }),
    "misnamed.jpg": sharp(seven).png(),
    "lossless.webp": sharp(seven).webp({ lossless: true }),
    "webp.jpg": sharp(seven).webp(),
    "animated.webp": sharp([seven, await sharp(seven).flip().png().toBuffer()], {
      join: { animated: true },
    }).webp({ lossless: true }),
  };
  const undoing = { 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 8, 7: 7, 8: 6 };
  for (const [orientation, opposite] of Object.entries(undoing)) {
    const marked = await sharp(seven).withMetadata({ orientation: opposite }).png().toBuffer();
    const stored = await sharp(marked).autoOrient().png().toBuffer();
    const photo = () => sharp(stored).withMetadata({ orientation: Number(orientation) });
    files[`${orientation}.jpg`] = photo().jpeg({ quality: 98 });
    files[`${orientation}.png`] = photo().png();
    files[`${orientation}.webp`] = photo().webp();
  }
  for (const name in files) files[name] = await files[name].toBuffer();
  const gaps = await decodingGaps(folderOf(files));
  assert.equal(gaps.length, 33);
  for (const { name, gap } of gaps) {
    // sharp turns inks into light by a printer's profile.
    assert.ok(gap < (name === "cmyk.jpg" ? 0.2 : 0.01), `${name} is off by ${gap}`);
  }
  const answers = json("predict", pretrained, folderOf(files), "--digit");
  assert.deepEqual(new Set(answers.map(({ label }) => label)), new Set(["7"]));
});

test("12-bit and lossless JPEG files give the pixels that they were made from", async () => {
  // Made by cjpeg from 8×8 pixels of (32x, 32y, 128), or of the grey 32x.
  for (const name of ["12-bit", "12-bit-grey", "lossless", "lossless-16-bit-grey"]) {
    const file = readFileSync(join(root, "tests/fixtures/jpeg", `${name}.jpg`));
    const options = "--input pixels --preset paper --page 0 --side 8 --channels 3".split(" ");
    const neuron = await Neuron.load(readFileSync(trained(folderOf({ "a/a": file }), ...options)));
    for (const [at, value] of neuron.chart(0, "a").mean.entries()) {
      const colour = [32 * (Math.floor(at / 3) % 8), 32 * Math.floor(at / 24), 128];
      const level = colour[name.endsWith("grey") ? 0 : at % 3];
      assert.ok(Math.abs(255 * value - level) < 1.5, `${name} has ${255 * value} for ${level}`);
    }
  }
});

test("another kind of picture is named, whatever its ending, and costs a folder no lesson", async () => {
  const kinds = {
    "a GIF picture": await sharp(seven).gif().toBuffer(),
    "a TIFF picture": await sharp(seven).tiff().toBuffer(),
    "an AVIF picture": await plain("red").avif().toBuffer(),
    "a HEIC picture": "\0\0\0\x18ftypheic\0\0\0\0mif1heic",
    "a BMP picture": "BMF\0\0\0\0\0\0\x006\0\0\0",
    "an SVG drawing": '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>',
    "a PDF document": "%PDF-1.7\n",
    "a web page": "<!DOCTYPE html><title>Not found</title>",
  };
  const strays = {};
  for (const [i, [kind, file]] of Object.entries(kinds).entries()) {
    refused(new RegExp(`is ${kind}, expected a PNG`), "predict", model, saved(`${i}.jpg`, file));
    strays[`3/stray${i}.${i % 2 ? "jpg" : "other"}`] = file;
  }
  const out = unused();
  const { stderr } = run(["train", folderOf({ ...lesson, ...strays }), "--out", out]);
  for (const [i, kind] of Object.keys(kinds).entries()) {
    assert.match(stderr, new RegExp(`left out .*3/stray${i}.\\w+: is ${kind}`));
  }
  assertSameFile(out, model);
  refused(/no PNG, JPEG or WebP.*is a GIF picture/, "train", folderOf(strays), "--out", unused());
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

test("a bad picture is refused with its name and the cause", async () => {
  const jpeg = await sharp(seven).jpeg().toBuffer();
  const pngOf = (side) => {
    const file = Buffer.from(blank);
    for (const at of [16, 20]) file.writeUInt32BE(side, at);
    file.writeUInt32BE(crc32(file.subarray(12, 29)), 29);
    return file;
  };
  const jpegOf = (side) => {
    const file = Buffer.from(jpeg);
    for (const at of [5, 7]) file.writeUInt16BE(side, jpeg.indexOf("\xFF\xC0", "latin1") + at);
    return file;
  };
  for (const [cause, file] of [
    ["is empty", ""],
    ["is not a PNG, JPEG or WebP", "hello"],
    ["damaged or cut short", seven.subarray(0, 500)],
    ["damaged or cut short", jpeg.subarray(0, -200)],
    ["damaged or cut short", (await sharp(seven).webp().toBuffer()).subarray(0, -50)],
    ["more than the limit of 250 million", pngOf(60000)],
    ["more than the limit of 250 million", jpegOf(60000)],
    ["too short for the 15000×15000 pixels", pngOf(15000)],
    ["too short for the 15000×15000 pixels", jpegOf(15000)],
  ]) {
    const folder = folderOf({ "7/bad.png": file, "7/good.png": seven });
    refused(new RegExp(`7/bad.png: .*${cause}`), "train", folder, "--out", unused());
    refused(new RegExp(`7/bad.png: .*${cause}`), "predict", model, join(folder, "7/bad.png"));
  }
  const huge = saved("huge.png", seven);
  truncateSync(huge, 501e6);
  refused(/larger than the limit of 500 MB/, "predict", model, huge);
});

test("a folder of another layout is refused", () => {
  const train = (files) => ["train", folderOf(files), "--out", unused()];
  refused(/holds no folder of PNG, JPEG or WebP pictures/, ...train({ "a.png": seven }));
  refused(/train: holds folders/, ...train({ "train/1/a.png": seven, "train/7/a.png": seven }));
  refused(/is one picture, expected a folder/, "eval", model, saved("a.png", seven));
});
