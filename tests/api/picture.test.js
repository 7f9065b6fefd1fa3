// `digitFromImage`, on digits drawn in each style that people's pictures have.
import assert from "node:assert/strict";
import { test } from "node:test";
import { digitFromImage, Neuron } from "atlas-neuron";
import sharp from "sharp";
import { scenes as cluttered } from "../../bench/digits/scenes.ts";
import { chance, styles } from "../../tools/pretraining/draw.ts";
import { written } from "../support/written.js";

const neuron = await Neuron.forDigits();

async function decoded(picture) {
  const upright = sharp(await picture.png().toBuffer()).autoOrient();
  const { data, info } = await upright.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

function painted(width, height, paint) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) data.set(paint(i % width, Math.floor(i / width)), 4 * i);
  return { data, width, height };
}

const grey = (level) => [level, level, level, 255];
const read = async (picture) => neuron.classify(await digitFromImage(picture))[0];
const onSeven = (x, y) =>
  (x > 30 && x < 70 && Math.abs(y - 25) < 3) || (y > 25 && y < 80 && Math.abs(x + y / 2 - 81) < 3);

for (const [name, style] of Object.entries({ ...styles, ...cluttered })) {
  test(`digits are read in the style ${name}`, async () => {
    for (const [label, strokes] of Object.entries(written)) {
      assert.equal(await read(await decoded(await style(strokes, chance(Number(label))))), label);
    }
  });
}

const scenes = {
  "red on green of the same brightness": (x, y) =>
    onSeven(x, y) ? [200, 50, 50, 255] : [50, 126, 50, 255],
  "faint pencil": (x, y) => grey(onSeven(x, y) ? 215 : 235),
  "a speck of dirt": (x, y) => grey(onSeven(x, y) || Math.hypot(x - 6, y - 92) < 3 ? 0 : 255),
  "paper with a transparent margin": (x, y) =>
    Math.min(x, y, 99 - x, 99 - y) < 8 ? [0, 0, 0, 0] : grey(onSeven(x, y) ? 0 : 255),
  "a hard shadow": (x, y) => grey((onSeven(x, y) ? 40 : 240) * (x < 45 ? 0.55 : 1)),
  "chalk on an unevenly lit board": (x, y) => grey(onSeven(x, y) ? 230 : 20 + x),
  "paper on a dark table": (x, y) => grey(x < 12 || y > 90 ? 35 : onSeven(x, y) ? 40 : 240 - y),
};
for (const [name, paint] of Object.entries(scenes)) {
  test(`${name} gives the digit that black on white does`, async () => {
    const clean = await digitFromImage(painted(100, 100, (x, y) => grey(onSeven(x, y) ? 0 : 255)));
    const digit = await digitFromImage(painted(100, 100, paint));
    const gap = Math.hypot(...digit.map((ink, i) => ink - clean[i]));
    assert.ok(gap < 0.2 * Math.hypot(...clean), `off by ${gap}`);
    assert.deepEqual(neuron.classify(digit), ["7"]);
  });
}

const pick = chance(1);
const blanks = {
  white: painted(50, 50, () => grey(255)),
  black: painted(50, 50, () => grey(0)),
  transparent: painted(50, 50, (x) => [5 * x, 0, 0, 0]),
  "one pixel": painted(1, 1, () => grey(9)),
  noise: painted(200, 150, () => grey(150 + pick(-20, 20) + pick(-20, 20))),
  "a small scan's noise": painted(16, 16, () => grey(230 + pick(-6, 6) + pick(-6, 6))),
  "uneven light": painted(200, 150, (x, y) => grey(240 - x / 2 - (y * y) / 500 + pick(-3, 3))),
  "squared paper": painted(200, 150, (x, y) => grey(x % 20 === 7 || y % 20 === 7 ? 170 : 245)),
};
for (const [name, picture] of Object.entries(blanks)) {
  test(`${name} is blank`, () => assert.rejects(digitFromImage(picture), /the picture is blank/));
}

test("what is no picture is refused with the cause", async () => {
  const data = new Uint8ClampedArray(16);
  for (const [picture, cause] of [
    [null, /must be an object/],
    [{ data: [0, 0, 0, 0], width: 1, height: 1 }, /data must be a Uint8Array/],
    [{ data, width: 2.5, height: 2 }, /width must be a whole number/],
    [{ data, width: 0, height: 2 }, /is empty/],
    [{ data, width: 3, height: 2 }, /needs 24 bytes of RGBA, not 16/],
    [{ data, width: 65536, height: 65536 }, /more than the limit/],
  ]) {
    await assert.rejects(digitFromImage(picture), cause);
  }
});
