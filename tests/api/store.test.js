// The files under results/: one run for each seed, and where each came from.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { accuracy, lead } from "../../bench/continual/cells.ts";
import { show } from "../../bench/continual/docs.ts";
import { withLock } from "../../bench/harness/files.ts";
import { commitOf } from "../../bench/harness/origin.ts";
import { row } from "../../bench/continual/rows.ts";
import { RepeatedSeed, Store } from "../../bench/continual/store.ts";
import { allRows } from "../../bench/continual/tables.ts";

const results = resolve(import.meta.dirname, "../../bench/continual/results");
const scratch = mkdtempSync(join(tmpdir(), "atlas-store-"));
after(() => rmSync(scratch, { recursive: true }));
const newFolder = () => mkdtempSync(join(scratch, "case-"));

const [ours, theirs] = [row("toy-mnist", "ours"), row("toy-mnist", "theirs")];
const run = (seed, accuracy = 0.5) => ({ seed, accuracy, floats: 1, pages: 1 });
const seedsOf = (runs) => runs.map(({ seed }) => seed);
const textOf = (folder, { id }) => readFileSync(join(folder, `${id}.json`), "utf8");

test("every result file belongs to a table, is as the store writes it, and names its commits", () => {
  const files = readdirSync(results, { recursive: true }).filter(
    (path) =>
      !/^(\.$|speed|locks|embeddings|asking$|text$|teach$|drift$|tables$)/.test(dirname(path)),
  );
  assert.deepEqual(files.sort(), allRows.map(({ row }) => `${row.id}.json`).sort());
  const copies = newFolder();
  for (const { row } of allRows) {
    for (const each of new Store(results).runs(row)) {
      assert.match(each.commit ?? each.recordedIn, /^([\da-f]{12,}(-dirty)?|unknown)$/, row.id);
      new Store(copies).add(row, each);
    }
    assert.equal(textOf(results, row), textOf(copies, row));
  }
});

test("a repeated seed is refused when it is added, and when it is read", () => {
  const folder = newFolder();
  const store = new Store(folder);
  for (const seed of [2, 0, 10]) store.add(ours, run(seed));
  const before = textOf(folder, ours);
  assert.throws(() => store.add(ours, run(2, 0.9)), RepeatedSeed);
  assert.equal(textOf(folder, ours), before);
  assert.deepEqual(seedsOf(JSON.parse(before).runs), [0, 2, 10]);

  const path = join(folder, `${ours.id}.json`);
  writeFileSync(path, before.replace('"seed":10', '"seed":0'));
  assert.throws(() => store.runs(ours), /ours.json: holds seed 0 twice.*--fresh/);
  writeFileSync(path, before.replace('"seed":10,', ""));
  assert.throws(() => store.runs(ours), /ours.json: is not a result file.*--fresh/);
});

test("processes that add to one row at once lose no run", async () => {
  const folder = newFolder();
  const [writers, each] = [4, 50];
  const program = (writer) => `
    import { Store } from "${import.meta.resolve("../../bench/continual/store.ts")}";
    const store = new Store(${JSON.stringify(folder)});
    const add = (seed) => store.add(${JSON.stringify(ours)}, { seed, accuracy: 1, floats: 1 });
    add(${writer});
    // Nobody goes on until all have started, so that they do overlap.
    while (store.runs(${JSON.stringify(ours)}, ${writers}).length < ${writers}) {
      if (process.uptime() > 60) throw new Error("a first run was lost");
    }
    for (let i = 1; i < ${each}; i++) add(${writer} + i * ${writers});`;
  const start = (_, writer) =>
    promisify(execFile)(process.execPath, ["--input-type=module", "--eval", program(writer)]);
  await Promise.all(Array.from({ length: writers }, start));
  assert.deepEqual(seedsOf(new Store(folder).runs(ours)), [...Array(writers * each).keys()]);
  assert.deepEqual(readdirSync(join(folder, "toy-mnist")), ["ours.json"]);
});

test("a lock that was left behind is reported, with what to do", () => {
  const path = join(newFolder(), "file");
  mkdirSync(`${path}.lock`);
  assert.throws(() => withLock(path, assert.fail, 0.02), /file.lock: is still held; remove it/);
});

test("a table takes its seeds by number, and a lead pairs them", () => {
  const store = new Store(newFolder());
  for (const each of [run(0, 0.1), run(1, 0.6), run(2, 0.8), run(3, 0)]) store.add(ours, each);
  for (const each of [run(1, 0.5), run(2, 0.7), run(3, 1)]) store.add(theirs, each);
  assert.equal(show(lead(ours, theirs), 3, store), "+10.0 ± 0.0 [2 of 3 seeds]");
  assert.equal(show(accuracy(theirs), 2, store), "50.0 [1 of 2 seeds]");
  assert.equal(show(lead(ours, theirs), 1, store), "not run");
});

test("a commit is marked dirty by changed code, and not by new results", () => {
  const checkout = newFolder();
  assert.equal(commitOf(checkout), "unknown");
  const who = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const git = (...args) => `${execFileSync("git", ["-C", checkout, ...who, ...args])}`;
  git("init", "--quiet");
  writeFileSync(join(checkout, "code.cpp"), "old");
  git("add", ".");
  git("commit", "--quiet", "--no-gpg-sign", "--message", "First");
  const commit = git("rev-parse", "HEAD").slice(0, 12);
  new Store(join(checkout, "results")).add(ours, run(0));
  assert.equal(commitOf(checkout), commit);
  writeFileSync(join(checkout, "code.cpp"), "new");
  assert.equal(commitOf(checkout), `${commit}-dirty`);
});
