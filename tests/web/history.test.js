import assert from "node:assert/strict";
import { test } from "node:test";
import { signal } from "@preact/signals";
import { asyncComputed } from "../../web/src/bridge/async-computed.ts";
import {
  MOST_STEPS,
  movesOf,
  record,
  redo,
  startHistory,
  trim,
  undo,
} from "../../web/src/history/history.ts";
import { Drawing } from "../../web/src/reading/drawing.ts";
import { SAMPLES } from "../../web/src/reading/samples.ts";

const counting = (last) =>
  Array.from({ length: last }, (_, at) => at + 1).reduce(
    (history, number) => record(history, `Counted ${number}.`, number),
    startHistory(0),
  );

test("undo and redo walk the same steps, and stop at the ends", () => {
  const two = counting(2);
  assert.deepEqual(movesOf(undo(two)), { undo: "Counted 1.", redo: "Counted 2." });
  const start = undo(undo(two));
  assert.equal(start.present, 0);
  assert.equal(undo(start), start);
  assert.deepEqual(redo(redo(start)), two);
  assert.equal(redo(two), two);
  assert.equal(movesOf(record(start, "Counted 9.", 9)).redo, undefined);
});

test("a change that changes nothing is no step", () => {
  const two = counting(2);
  assert.equal(record(two, "Counted 2 again.", 2), two);
});

test("the oldest steps go first, and never the latest", () => {
  assert.equal(counting(MOST_STEPS + 5).past[0].state, 5);
  assert.equal(trim(counting(5), (past) => past.length <= 3).past[0].state, 2);
  assert.equal(undo(trim(counting(5), () => false)).present, 4);
});

test("the pad undoes a stroke, Clear, a sample and a picture alike", () => {
  const drawing = new Drawing();
  const seen = [drawing.finished.value];
  const stroke = () => {
    drawing.begin([1, 2]);
    drawing.extend([[3, 4]]);
    drawing.finish();
  };
  const twice = (act) => () => [act(), act()];
  const picture = { file: new Blob(), digit: new Float32Array(784) };
  for (const act of [
    stroke,
    stroke,
    twice(() => drawing.clear()),
    twice(() => drawing.replace(SAMPLES[3])),
    () => drawing.replace([], picture),
    stroke,
  ]) {
    act();
    assert.notEqual(drawing.finished.value, seen.at(-1));
    seen.push(drawing.finished.value);
  }
  for (const before of seen.slice(0, -1).reverse()) {
    drawing.undo();
    assert.equal(drawing.finished.value, before);
  }
  assert.equal(drawing.canUndo.value, false);
});

test("a computed figure is stale until it answers the latest question", async () => {
  const question = signal(1);
  const jobs = [];
  const figure = asyncComputed(() => {
    const asked = question.value;
    return () => new Promise((done) => jobs.push(() => done(10 * asked)));
  });
  async function finishJob() {
    jobs.shift()();
    await new Promise(setImmediate);
    return [figure.value, figure.stale.value];
  }
  assert.deepEqual(await finishJob(), [10, false]);
  question.value = 2;
  question.value = 3;
  assert.deepEqual([figure.value, figure.stale.value], [10, true]);
  assert.deepEqual(await finishJob(), [20, true]);
  assert.deepEqual(await finishJob(), [30, false]);
});
