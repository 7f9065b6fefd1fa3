// Canonical locks, through the command and the package.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import { Neuron } from "atlas-neuron";
import { generateFace, PerceptionMachine, runLock } from "atlas-neuron/locks";
import sharp from "sharp";
import {
  assertSameFile,
  atlas,
  folderOf,
  json,
  refused,
  root,
  saved,
  unused,
} from "../support/files.js";

function facesFrom(first, count) {
  const folder = folderOf();
  atlas("locks", "faces", "--first", first, "--count", count, "--out", folder);
  return folder;
}

function taught(...args) {
  const out = unused();
  atlas("locks", "train", ...args, "--out", out);
  return out;
}

const home = facesFrom(0, 2);
const [picture, labels] = ["000.png", "000_seg.png"].map((name) => join(home, name));
const model = taught(picture, labels);
const example = await generateFace(0);
const brief = ["--side", 8, "--steps", 8];
const pretrained = join(root, "models/digits.atlas");

const hierarchy = {
  levels: [
    { wall: [0, 12, 15], hair: [13], skin: [1, 7, 8], features: [2, 3, 4, 5, 6, 9, 10, 11] },
    { wall: ["wall"], "<tête>": ["skin", "hair", "features"] },
  ],
  background: ["wall"],
};

// On the validation faces. Another instruction set moves these figures as another seed does.
test("one face teaches it to parse a hundred others, far better than copying", () => {
  const { accuracy, miou, controls, ...rest } = json("locks", "eval", model, facesFrom(1000, 100));
  for (let level = 0; level < 5; level++) {
    assert.ok(accuracy[level] >= 0.9, `${accuracy}`);
    assert.ok(miou[level] >= controls.copy.miou[level] + 0.13, `${miou}, ${controls.copy.miou}`);
  }
  assert.ok(rest.validPaths >= 0.88);
  assert.ok(Math.max(...rest.disagreement) < 0.18 && Math.max(...rest.misalignment) < 0.3);
  assert.match(
    atlas("locks", "eval", model, home),
    /majority class.*\n.*copying.*\n.*no agreement/,
  );
});

test("the toy needs about the paper's iterations, and more from the collapsed start", async () => {
  const [anti, collapsed] = json("locks", "toy").starts;
  assert.ok(anti.median >= 20 && anti.median <= 33, `${anti.median}`);
  assert.ok(collapsed.median >= 32 && collapsed.median <= 48, `${collapsed.median}`);
  assert.ok(collapsed.iterations.filter((each, seed) => each > anti.iterations[seed]).length >= 14);
  assert.ok(anti.finalMiss < 0.01 && collapsed.finalMiss < 0.01);
  assert.equal((await runLock({ start: "collapsed", seed: 3 })).brokenAt, collapsed.iterations[3]);
  assert.equal(
    json("locks", "toy", "--start", "10,20,200", "--iterations", 1).starts[0].median,
    null,
  );
});

test("parse writes a map for each level and the tree, as the package gives them", async () => {
  const out = unused("parsed");
  const { tree, levels } = json("locks", "parse", model, join(home, "001.png"), "--out", out);
  assert.deepEqual(
    readdirSync(out),
    [1, 2, 3, 4, 5].map((n) => `level-${n}.png`).concat("tree.json"),
  );
  assert.deepEqual(JSON.parse(readFileSync(join(out, "tree.json"))).tree, tree);
  assert.deepEqual(
    tree[1].parts.map(({ name }) => name),
    ["face", "hair"],
  );
  const corner = await sharp(join(out, "level-5.png")).raw().toBuffer();
  assert.deepEqual([...corner.subarray(0, 3)], levels[4].classes[levels[4].map[0]].colour);

  const machine = await PerceptionMachine.load(readFileSync(model));
  const unseen = await generateFace(1);
  const { map } = machine.parse(unseen.picture).levels[0];
  assert.ok(map.filter((label, pixel) => label !== levels[0].map[pixel]).length <= 2);
  const [ours, theirs] = [machine.evaluate([example, unseen]), json("locks", "eval", model, home)];
  assert.deepEqual(ours.controls.copy, theirs.controls.copy);
  assert.ok(Math.abs(ours.accuracy[0] - theirs.accuracy[0]) < 0.003);
  assert.ok(readFileSync(model).equals(machine.save()));
});

test("with DINOv2 it finds small parts, and the package parses as the command does", async () => {
  const file = taught(picture, labels, "--embedder", "dinov2");
  const { accuracy, miou, controls } = json("locks", "eval", file, facesFrom(1000, 3));
  assert.ok(accuracy[0] > 0.9 && miou[0] > 0.5, `${accuracy}, ${miou}`);
  assert.ok(accuracy[4] > controls.noAgreement.accuracy[4]);

  const cache = new Map();
  const machine = await PerceptionMachine.load(readFileSync(file), { cache });
  const unseen = await generateFace(1);
  const { map } = (await machine.parse(unseen.picture, { rotate: 90 })).levels[0];
  const [theirs] = json("locks", "parse", file, join(home, "001.png"), "--rotate", 90).levels;
  assert.ok(map.filter((label, pixel) => label !== theirs.map[pixel]).length <= 10);
  assert.ok((await machine.evaluate([unseen], { rotate: 90 })).accuracy[0] > 0.9);
  assert.equal(cache.size, 2);
  assert.ok(readFileSync(file).equals(machine.save()));

  await assert.rejects(machine.parse(unseen.picture, { crop: [90, 0, 9, 9] }), /outside/);
  const interrupted = machine.evaluate([unseen], { rotate: 90 });
  machine.dispose();
  await assert.rejects(interrupted, /disposed/);
});

test("a hierarchy of one's own is learned, in the package too", async () => {
  const machine = await PerceptionMachine.create(example, { hierarchy, side: 16, steps: 200 });
  assert.deepEqual(machine.train(50), { step: 50, steps: 200 });
  assert.deepEqual(machine.train(), { step: 200, steps: 200 });
  assert.ok(json("locks", "eval", saved("own.atlas", machine.save()), home).accuracy[1] > 0.85);

  const file = saved(
    "own.json",
    `\uFEFF${JSON.stringify(hierarchy, null, 1).replaceAll("\n", "\r\n")}`,
  );
  const { levels } = json(
    "locks",
    "parse",
    taught(picture, labels, "--hierarchy", file, ...brief),
    picture,
  );
  assert.deepEqual(
    levels[1].classes.map(({ name }) => name),
    ["wall", "<tête>"],
  );
});

/** Face 0's ids as a PNG of this colour type, with `bytesOf` for each id. */
function idsAs(depth, type, bytesOf, palette) {
  const word = (value) => Buffer.from(new Uint32Array([value]).buffer).reverse();
  const chunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), Buffer.from(data)]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const lines = [...example.segmentation.ids].flatMap((id, at) => [
    ...(at % 96 ? [] : [0]),
    ...bytesOf(id),
  ]);
  return saved(
    "ids.png",
    Buffer.concat([
      Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
      chunk("IHDR", [...word(96), ...word(96), depth, type, 0, 0, 0]),
      ...(palette ? [chunk("PLTE", Array.from({ length: 16 }, (_, i) => palette(i)).flat())] : []),
      chunk("IDAT", deflateSync(Buffer.from(lines))),
      chunk("IEND", []),
    ]),
  );
}

test("ids mean the same as greys, in 16 bits and in either kind of palette", () => {
  const clean = taught(picture, labels, ...brief);
  for (const ids of [
    idsAs(8, 0, (id) => [id]),
    idsAs(16, 0, (id) => [0, id]),
    idsAs(
      8,
      3,
      (id) => [id],
      (i) => [200, 10 * i, 0],
    ),
    idsAs(
      8,
      3,
      (id) => [15 - id],
      (i) => [15 - i, 15 - i, 15 - i],
    ),
  ]) {
    assertSameFile(taught(picture, ids, ...brief), clean);
  }
});

test("a crop sees the same as the picture cut to it", async () => {
  const padded = async (file) =>
    saved("wide.png", await sharp(file).extend({ left: 30, top: 7, right: 5 }).png().toBuffer());
  const wide = await padded(picture);
  assert.deepEqual(
    json("locks", "parse", model, wide, "--crop", "30,7,96,96"),
    json("locks", "parse", model, picture),
  );
});

test("the command refuses bad input with its cause", async () => {
  const train = (...args) => ["locks", "train", picture, ...args, "--out", unused()];
  const small = saved("small.png", await sharp(labels).resize(48, 40).png().toBuffer());
  refused(
    /small.png: the segmentation has 48×40 pixels, but the picture has 96×96/,
    ...train(small),
  );
  refused(
    /ids.png: .* id 40, which the hierarchy lacks/,
    ...train(idsAs(8, 0, (id) => [id || 40])),
  );
  refused(/only ids that the hierarchy ignores/, ...train(idsAs(8, 0, () => [255])));
  refused(/000.png: the segmentation is in colour/, ...train(picture));
  refused(/must be a PNG/, ...train(saved("ids.jpg", await sharp(labels).jpeg().toBuffer())));
  refused(/the crop 50,0,50,50 .* outside/, ...train(labels, "--crop", "50,0,50,50"));
  refused(/side must be from 8 to 128/, ...train(labels, "--side", 5000));
  refused(/must be dinov2, not "resnet18"/, ...train(labels, "--embedder", "resnet18"));
  refused(/for the small encoder/, ...train(labels, "--embedder", "dinov2", "--spoil"));

  const withWholes = (wholes) => JSON.stringify({ levels: [hierarchy.levels[0], wholes] });
  for (const [cause, text] of [
    [
      /not a tree: 'hair' on level 1 is a part of both 'a' and 'b'/,
      withWholes({ a: ["hair"], b: ["hair"] }),
    ],
    [/not a tree: 'wall' on level 1 is a part of no whole/, withWholes({ a: ["hair"] })],
    [/level 1 of the hierarchy has no class 'a'/, withWholes({ a: ["a"] })],
    [/not a tree: it lists id 13 twice/, JSON.stringify({ ...hierarchy, ignore: [13] })],
    [/there is no key 'ignored'/, JSON.stringify({ ...hierarchy, ignored: [] })],
    [/is not JSON.*line 1/, "{levels: []}"],
    [/nested more deeply/, "[".repeat(100_000)],
  ]) {
    refused(cause, ...train(labels, "--hierarchy", saved("classes.json", text)));
  }

  refused(
    /digits.atlas: the file holds a neuron, not a locks model/,
    "locks",
    "eval",
    pretrained,
    home,
  );
  refused(/another kind of model/, "inspect", model);
  refused(
    /cut short/,
    "locks",
    "parse",
    saved("cut.atlas", readFileSync(model).subarray(0, 999)),
    picture,
  );
  refused(
    /a.png: has no segmentation a_seg.png/,
    "locks",
    "eval",
    model,
    folderOf({ "a.png": "" }),
  );
  refused(/unknown start 'round'/, "locks", "toy", "--start", "round");
});

test("the package refuses bad input with its cause, and goes on", async () => {
  const { create, load } = PerceptionMachine;
  const withIds = (segmentation) => ({
    ...example,
    segmentation: { ...example.segmentation, ...segmentation },
  });
  await assert.rejects(create(withIds({ width: 48 })), /segmentation has 48×96/);
  await assert.rejects(create(withIds({ ids: new Uint8Array(9216).fill(40) })), /id 40/);
  await assert.rejects(create(withIds({ ids: [] })), /ids must be a Uint8Array/);
  await assert.rejects(create(example, { hierarchy: { ...hierarchy, ignore: [0] } }), /not a tree/);
  await assert.rejects(create(example, { step: 3 }), /no option "step"/);
  await assert.rejects(create(example, { embedder: "english" }), /must be dinov2/);
  await assert.rejects(load(readFileSync(pretrained)), /holds a neuron/);
  await assert.rejects(Neuron.load(readFileSync(model)), /another kind of model/);
  await assert.rejects(runLock({ start: [0, Number.NaN, 0] }), /finite/);

  const machine = await load(readFileSync(model));
  assert.throws(() => machine.train(), /no example/);
  assert.throws(() => machine.evaluate([]), /no labelled pixel/);
  assert.throws(() => machine.parse(example.picture, { rounds: 99 }), /at most 16/);
  const flat = machine.parse({ data: new Uint8Array(4), width: 1, height: 1 });
  assert.ok(flat.islands.every((field) => field.every(Number.isFinite)));
  machine.dispose();
  assert.throws(() => machine.save(), /disposed/);
});
