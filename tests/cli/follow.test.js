// Streams through the command: --follow, --test-first, and worlds that come in many files.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import {
  assertSameFile,
  atlas,
  command,
  csv,
  idxPair,
  json,
  mnist,
  refused,
  run,
  saved,
  trained,
  uniform,
  unused,
} from "../support/files.js";

const HEADER = ["heat", "noise", "room", "label"];

/** Warm rooms are "home" and cold ones "work", but the other way round while `swapped(row)`. */
function readings(count, swapped = () => false, seed = 1) {
  const random = uniform(seed);
  return Array.from({ length: count }, (_, row) => {
    const warm = random() < 0.5;
    const heat = (warm ? 22 : 16) + 5 * random();
    const room = random() < 0.5 ? "north" : "south";
    return [heat.toFixed(2), random().toFixed(2), room, warm === swapped(row) ? "work" : "home"];
  });
}

const table = (rows) => saved("readings.csv", csv([HEADER, ...rows]));
const stream = readings(3000, (row) => row >= 1000 && row < 2000);

test("--test-first scores each stretch, and --follow recovers from a swap and its return", () => {
  const flags = [table(stream), "--test-first", "--report-every", 50];
  const { accuracy, count, pages, curve } = json("train", ...flags, "--follow");
  assert.deepEqual([count, pages, curve.length], [3000, 2, 60]);
  assert.ok(accuracy > 0.97, `${accuracy}`);
  for (const stretch of [21, 41]) assert.ok(curve[stretch].accuracy >= 0.9);
  // Had it learned a row before answering, it would get the first swapped ones right.
  assert.ok(curve[20].accuracy < 0.98);
  assert.ok(json("train", ...flags).curve[21].accuracy < 0.5);
});

test("a stream saved in the middle goes on exactly as an unbroken one", () => {
  for (const mode of ["--test-first", "--in-order"]) {
    // The break comes while the swap is suspected, and not yet certain.
    const first = trained(table(stream.slice(0, 1020)), mode, "--follow");
    const resumed = trained(table(stream.slice(1020)), mode, "--follow", "--from", first);
    assertSameFile(resumed, trained(table(stream), mode, "--follow"));
  }
});

test("an open pipe is reported on and saved as it goes, and Ctrl-C prints the result", async () => {
  const out = unused();
  const flags = ["--follow", "--test-first", "--json", "--report-every", "100"];
  const child = spawn(command, ["train", "-", ...flags, "--save-every", "100", "--out", out]);
  const reports = createInterface({ input: child.stderr })[Symbol.asyncIterator]();
  child.stdin.write(csv([HEADER]));
  for (const rows of [100, 200]) {
    child.stdin.write(csv(stream.slice(rows - 100, rows)));
    assert.match((await reports.next()).value, new RegExp(`^${rows} rows: .*% of the last 100`));
    assert.ok(existsSync(out));
  }
  assertSameFile(out, trained(table(stream.slice(0, 200)), "--follow", "--test-first"));
  const result = once(child.stdout, "data");
  child.kill("SIGINT");
  assert.equal(JSON.parse(await result).count, 200);
  assert.deepEqual(await once(child, "close"), [130, null]);
});

test("contradicting labels make the command suggest --follow, and nothing else does", () => {
  const model = trained(table(readings(1000)));
  const notes = (rows) => run(["train", table(rows), "--from", model, "--out", unused()]).stderr;
  assert.match(notes(readings(200, () => true, 2)), /contradict .* --follow/);
  assert.doesNotMatch(notes(readings(5000, (row) => row % 10 === 0, 2)), /--follow/);
  assert.match(run(["train", table(stream), "--test-first"]).stderr, /row 1\d{3}: .* --follow/);
});

test("options that cannot work are refused", () => {
  const data = table(readings(50));
  refused(/--out/, "train", data, "--follow");
  refused(/--out/, "train", data, "--test-first", "--save-every", 10);
  refused(/--test-first/, "train", data, "--out", unused(), "--json");
  refused(
    /its follow is off, not on/,
    "train",
    data,
    "--follow",
    "--from",
    trained(data),
    "--out",
    unused(),
  );
});

test("a new world in files of 50 rows, each in a run of its own, gets one page", () => {
  const { rows, labels } = mnist("train", 2500);
  const part = (first, end, show) =>
    idxPair({
      pixels: Buffer.concat(rows.slice(first, end).map((row) => show(Buffer.from(row)))),
      labels: labels.slice(first, end),
    });
  const model = trained(part(0, 2000, (row) => row));
  for (let first = 2000; first < 2500; first += 50) {
    const shuffled = part(first, first + 50, (row) => row.map((_, i) => row[(i * 45) % 784]));
    atlas("train", shuffled, "--from", model, "--out", model);
  }
  assert.equal(json("inspect", model).pages, 2);
});
