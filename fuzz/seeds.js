// Usage: node fuzz/seeds.js FOLDER
// Writes small sound files for each target to start from.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Neuron } from "atlas-neuron";
import { generateFace, PerceptionMachine } from "atlas-neuron/locks";
import sharp from "sharp";
import { atlas, blobs, csv, idx, npy, saved } from "../tests/support/files.js";

const { rows, labels } = blobs(15, 4);
const table = rows.map((row, i) => [...row, labels[i]]);
const header = ["a", "b", "c", "d", "label"];
const bytes = Array.from({ length: 12 }, (_, i) => 20 * i);
const wide = blobs(4, 64).rows.map((row, i) => [i + 1, ...row.map((x) => Math.abs(x) & 255), 0]);

const seven = '<path d="M3 3h9l-5 11" fill="none" stroke="blue" stroke-width="2"/>';
const drawing = () => sharp(Buffer.from(`<svg width="16" height="18">${seven}</svg>`));
const photo = () => drawing().flatten({ background: "white" });
const turned = photo().withMetadata({ orientation: 6 });
const exif = (await sharp(await turned.clone().jpeg().toBuffer()).metadata()).exif.subarray(6);

async function* models() {
  const lesson = blobs(20, 4);
  const data = saved("data.csv", csv(lesson.rows.map((row, i) => [...row, lesson.labels[i]])));
  for (const options of [
    "--directions 2",
    "--directions 2 --bits 8 --budget 5000",
    "--directions 1 --bits 16 --vote hand-set --deskew",
    "--directions 1 --bits 8 --preset paper --landmarks 1",
  ]) {
    const sizes = options.includes("landmarks") ? [] : ["--landmarks", "3"];
    const out = saved("model.atlas", "");
    atlas(
      "train",
      data,
      data,
      "--new-page",
      "--out",
      out,
      "--input",
      "features",
      ...sizes,
      ...options.split(" "),
    );
    yield readFileSync(out);
  }
  // With examples that wait in the window, and scaled columns.
  const features = Float32Array.from(rows.flat(), (x, i) => x * 10 ** (i % 4));
  const neuron = await Neuron.create({
    inputSize: 4,
    input: "features",
    directions: 2,
    landmarks: 3,
    sample: features,
  });
  neuron.learn(features, labels, { page: "new" });
  neuron.learn(features.subarray(0, 12), labels.slice(0, 3));
  yield neuron.save();
  // A patch layer that still waits for its images, and a frozen one with its shared covariance.
  const photos = await Neuron.create({ inputSize: 147, input: "photographs", prototypes: 2 });
  photos.learn(
    Float32Array.from(blobs(2, 147).rows.flat(), (x) => Math.abs(x) / 6),
    ["a", "b"],
  );
  yield photos.save({ bits: 8 });
  photos.flush();
  yield photos.save({ bits: 8 });
}

const seeds = {
  csv: [
    csv(table),
    csv(wide),
    `\uFEFFTitle\r\n\r\n${csv([header, ...table], ";").replaceAll(".", ",")}`,
    csv([["", 0, 1, 2, 3, "class"], ...table.map((row, i) => [i, ...row])], "\t"),
    '# x y label\n1.0e+00  2 "é ""b""\n"\n3 4 Total\n',
    'label\n"a,b"\n7.0\n',
    gzipSync(csv(table)),
  ],
  idx: [idx([3, 2, 2], bytes), idx([12], bytes), gzipSync(idx([3, 4], bytes))],
  npy: [
    ...["|u1", "<i2", ">i4", "<u8", "<f2", "<f4", ">f8", "|b1"].map((t) => npy(t, [3, 4], bytes)),
    npy("<f4", [3, 2, 2], bytes, { fortran: true, version: 2 }),
    npy("<U2", [2], ["é", "ab"]),
    npy("|S2", [2], ["a", "ab"]),
    npy("|u1", [2, 2], [0, 1, 1, 0]),
  ],
  picture: [
    exif,
    drawing().png().toBuffer(),
    drawing().png({ palette: true, progressive: true }).toBuffer(),
    photo().toColourspace("grey16").png().toBuffer(),
    turned.clone().png().toBuffer(),
    turned.clone().jpeg().toBuffer(),
    photo().jpeg({ progressive: true }).toBuffer(),
    turned.clone().webp().toBuffer(),
    drawing().webp({ lossless: true }).toBuffer(),
    photo().toColourspace("cmyk").jpeg().toBuffer(),
  ],
  model: await Array.fromAsync(models()),
  locks: [(await PerceptionMachine.create(await generateFace(0), { side: 8 })).save()],
};

for (const [target, files] of Object.entries(seeds)) {
  const folder = join(process.argv[2], target);
  mkdirSync(folder, { recursive: true });
  for (const [i, file] of files.entries()) writeFileSync(join(folder, `seed-${i}`), await file);
}
