// The pad's neuron and its lesson set, on a database in memory.
import assert from "node:assert/strict";
import { test } from "node:test";
import { digitFromStrokes, Neuron } from "atlas-neuron";
import { DIGITS, SYMBOLS, unsteadyHand } from "../../e2e/drawings.ts";
import { startHistory } from "../../web/src/history/history.ts";
import * as edits from "../../web/src/pad-lessons/edits.ts";
import { afterCorrection, lookAlikes } from "../../web/src/pad-lessons/look-alikes.ts";
import { PadNeuron } from "../../web/src/pad-lessons/pad-neuron.ts";
import { mnist } from "../support/mnist.js";

const pretrained = await Neuron.forDigits();
const onPixels = await Neuron.create({ inputSize: 784, deskew: true });
onPixels.learn(...mnist("t10k").rows(0, 500), { page: "new" });
const LESSONS_PAGE = pretrained.pages - 1;
const TEN = [..."0123456789"];
const [heart, arrow, seven] = await Promise.all(
  [SYMBOLS.heart, SYMBOLS.arrow, DIGITS[7]].map(digitFromStrokes),
);

class MemoryDatabase {
  hasRoomFor = () => true;

  watch() {}

  async projects() {
    return this.stored ? [structuredClone(this.stored)] : [];
  }

  async rewrite(_id, next) {
    const after = next(structuredClone(this.stored));
    if (!this.hasRoomFor(after.history)) throw new DOMException("", "QuotaExceededError");
    this.stored = structuredClone(after);
  }
}

async function taught(store = new MemoryDatabase()) {
  const pad = new PadNeuron(pretrained, store);
  await pad.change(edits.teach("heart", heart));
  await pad.change(edits.teach("1", seven));
  return pad;
}

const fileOf = (pad) => Buffer.from(pad.neuron.save());

test("every edit is undone to the byte, also after a reload, and redone", async () => {
  const store = new MemoryDatabase();
  const pad = await taught(store);
  const before = fileOf(pad);
  for (const edit of [
    edits.teach("arrow", heart),
    edits.deleteLesson(pad.contents.lessons[0].id),
    edits.forgetLessons("1"),
    edits.renameLessons("1", "one"),
    edits.forgetClass("1"),
    edits.forgetPage(LESSONS_PAGE),
    edits.forgetPage(0),
    edits.renameClass("1", "one"),
    edits.openFile("old.atlas", onPixels.save({ bits: 8 })),
    edits.reset,
  ]) {
    const { moves } = await pad.change(edit);
    const after = fileOf(pad);
    assert.ok(!after.equals(before), moves.undo);

    const reloaded = new PadNeuron(pretrained, store);
    await reloaded.change(edits.undo);
    assert.ok(fileOf(reloaded).equals(before), moves.undo);
    await reloaded.change(edits.redo);
    assert.ok(fileOf(reloaded).equals(after), moves.undo);
    await pad.change(edits.undo);
  }
});

test("an edit that comes twice needs one Undo", async () => {
  const pad = await taught();
  const { lessons } = pad.contents;
  for (const edit of [
    edits.reset,
    edits.deleteLesson(lessons[0].id),
    edits.forgetLessons("heart"),
    edits.forgetClass("1"),
    edits.forgetPage(LESSONS_PAGE),
    edits.teach("arrow", arrow),
  ]) {
    await Promise.all([pad.change(edit), pad.change(edit)]);
    assert.deepEqual((await pad.change(edits.undo)).lessons, lessons);
  }
});

test("edits of two tabs in the same moment add up, and one that no longer fits is dropped", async () => {
  const store = new MemoryDatabase();
  const [one, other] = [await taught(store), new PadNeuron(pretrained, store)];
  const both = (first, second) => Promise.all([one.change(first), other.change(second)]);
  await both(edits.teach("arrow", arrow), edits.renameClass("heart", "love"));
  await both(edits.renameClass("2", "two"), edits.renameClass("3", "two"));
  for (const pad of [one, other]) {
    const { labels } = await pad.change();
    assert.deepEqual(labels.slice(9), ["arrow", "love", "two"]);
    assert.equal(labels.length, 12);
  }
});

test("lessons fill the reader's empty page, which is not listed before", async () => {
  assert.equal(new PadNeuron(pretrained, new MemoryDatabase()).contents.pages.length, LESSONS_PAGE);
  const { neuron, contents } = await taught();
  assert.deepEqual([neuron.pages, contents.pages.length], [pretrained.pages, pretrained.pages]);
});

test("forgetting the corrections to 1 keeps the pretrained 1", async () => {
  const pad = await taught();
  const { labels, lessons } = await pad.change(edits.forgetLessons("1"));
  assert.deepEqual(labels, [...TEN, "heart"]);
  assert.equal(lessons.length, 1);
  assert.deepEqual(pad.neuron.classify(await digitFromStrokes(DIGITS[1])), ["1"]);
  assert.deepEqual(pad.neuron.classify(seven), ["7"]);
});

test("renaming the corrections to 1 keeps the pretrained 1", async () => {
  const pad = await taught();
  const { labels, amended } = await pad.change(edits.renameLessons("1", "mine"));
  assert.deepEqual([labels, amended], [[...TEN, "heart", "mine"], false]);
  assert.deepEqual(pad.neuron.classify([await digitFromStrokes(DIGITS[1]), seven]), ["1", "mine"]);
});

test("corrections of one drawing are taken back one at a time, also after other lessons", async () => {
  for (const later of [[], [edits.teach("arrow", arrow)]]) {
    const pad = await taught();
    for (const edit of [edits.teach("2", seven), ...later]) await pad.change(edit);
    for (const [taken, left] of [
      ["2", "1"],
      ["1", "7"],
    ]) {
      const takeBack = edits.takeBack(pad.contents.lessons.find(({ label }) => label === taken).id);
      await Promise.all([pad.change(takeBack), pad.change(takeBack)]);
      assert.deepEqual(pad.neuron.classify(seven), [left]);
    }
    assert.equal(pad.contents.lessons.length, 1 + later.length);
  }
});

/** It leans right by so many widths a height. */
const slash = (lean) =>
  digitFromStrokes([
    [
      [0, 100],
      [100 * lean, 0],
    ],
  ]);

test("one lesson each tells / and \\ from each other and from 1", async () => {
  const pad = new PadNeuron(pretrained, new MemoryDatabase());
  await pad.change(edits.teach("/", await slash(0.9)));
  await pad.change(edits.teach("\\", await slash(-0.8)));
  const leans = { "/": [0.8, 1, 1.2], "\\": [-0.6, -0.9, -1.2], 1: [-0.2, 0, 0.3, 0.5] };
  for (const [label, each] of Object.entries(leans)) {
    for (const lean of each)
      assert.deepEqual(pad.neuron.classify(await slash(lean)), [label], `${lean}`);
  }
});

test("a symbol that is a digit to the neuron gets a warning, and no other does", async () => {
  const pad = await taught();
  const { lessons } = await pad.change(edits.teach("/", await slash(0.4)));
  const [ofHeart, ofCorrection, ofSlash] = lessons.map((lesson) => lookAlikes([lesson]));
  assert.deepEqual([ofHeart, ofCorrection], [undefined, undefined]);
  assert.match(ofSlash, /looks like “1”/);
});

test("a second file says which classes went with the first", async () => {
  const pad = await taught();
  const mine = pad.neuron.save();
  await pad.change(edits.reset);
  assert.ok((await pad.change(edits.openFile("mine.atlas", mine))).baseLabels.includes("heart"));
  const { moves } = await pad.change(edits.openFile("other.atlas", pretrained.save()));
  assert.equal(moves.undo, "Opened other.atlas in place of mine.atlas. It does not know “heart”.");
  await pad.change(edits.undo);
  assert.deepEqual(pad.neuron.classify(heart), ["heart"]);
});

test("an edit that would leave no class is refused, and is no step", async () => {
  const pad = new PadNeuron(pretrained, new MemoryDatabase());
  for (const digit of TEN.slice(1)) await pad.change(edits.forgetClass(digit));
  await assert.rejects(pad.change(edits.forgetClass("0")), /without a class/);
  assert.deepEqual((await pad.change(edits.undo)).labels, ["0", "9"]);
});

test("with no room for the history, a deletion is stored and can still be undone", async () => {
  const store = new MemoryDatabase();
  const pad = await taught(store);
  store.hasRoomFor = ({ past, future }) => past.length + future.length === 0;
  assert.equal((await pad.change(edits.reset)).unsaved, undefined);
  assert.deepEqual(store.stored.history.present.lessons, []);
  assert.equal((await pad.change(edits.undo)).lessons.length, 2);
  assert.equal(store.stored.history.present.lessons.length, 2);
});

test("the history lets go of large files, but not of the last", () => {
  const baseOf = () => ({ labels: TEN, pages: 1 });
  const bytes = new Uint8Array(0.6 * edits.MOST_PAST_BYTES);
  let history = startHistory({ lessons: [] });
  for (const name of "abc") history = edits.openFile(name, bytes)(history, baseOf);
  assert.deepEqual(
    history.past.map(({ state }) => state.file.name),
    ["b"],
  );
});

test("a correction holds, or the page says which classes look alike", async () => {
  const pad = new PadNeuron(pretrained, new MemoryDatabase());
  const vary = unsteadyHand(3);
  const stroke = () => digitFromStrokes(vary(DIGITS[1]));
  for (let lesson = 0; lesson < 5; lesson++) await pad.change(edits.teach("I", await stroke()));
  for (let correction = 0; correction < 5; correction++) {
    const image = await stroke();
    const { lessons } = await pad.change(edits.teach("1", image));
    assert.equal(afterCorrection(lessons.at(-1)), "Learned as 1.");
    for (const lesson of lessons) {
      const [{ label }] = pad.neuron.predict(lesson.image);
      const expected = label === lesson.label ? /^Learned as/ : /look alike/;
      assert.match(afterCorrection(lesson), expected);
    }
  }
});
