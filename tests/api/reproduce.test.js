// scripts/reproduce: its runs, its data, and the docs that it writes.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { provide } from "../../bench/continual/data.ts";
import { withTables } from "../../bench/continual/docs.ts";
import { commitOf } from "../../bench/harness/origin.ts";
import { Store } from "../../bench/continual/store.ts";
import { tables } from "../../bench/continual/tables.ts";

const root = resolve(import.meta.dirname, "../..");
const folder = mkdtempSync(join(tmpdir(), "atlas-reproduce-"));
after(() => rmSync(folder, { recursive: true }));

const commandLine = (results, args) => [
  join(root, "bench/continual/main.ts"),
  ...args,
  ...["--results", results, "--atlas", join(root, "build/native/atlas"), "--threads=1"],
];
const reproduce = (...args) =>
  spawnSync(process.execPath, commandLine(folder, args), { encoding: "utf8" });

const row = "split-mnist/lookup-landmarks-4";
const runsIn = (results) => JSON.parse(readFileSync(join(results, `${row}.json`))).runs;
const seedsIn = (results) => runsIn(results).map((run) => run.seed);

test("the docs show every table, as the results have it", () => {
  const page = readFileSync(join(root, "docs/results.md"), "utf8");
  for (const { name } of tables) assert.ok(page.includes(`<!-- table: ${name} -->`), name);
  const fresh = withTables(page, tables, new Store(join(root, "bench/continual/results")));
  assert.ok(page === fresh, "docs/results.md is out of date: run scripts/reproduce docs");
});

test("a row comes out as it is published, and resumes where it stopped", () => {
  assert.match(reproduce(row).stderr, /^\[1\/1\] .* seed 0/);
  assert.ok(
    Math.abs(runsIn(folder)[0].accuracy - runsIn(join(root, "bench/continual/results"))[0].accuracy) < 0.01,
  );
  assert.match(reproduce(row, "--seeds", "2").stderr, /^\[1\/1\] .* seed 1/);
  assert.match(reproduce(row, "--seeds", "2").stderr, /Nothing is missing/);
  assert.equal(runsIn(folder).length, 2);
  reproduce(row, "--fresh");
  assert.equal(runsIn(folder).length, 1);
});

test("a missing seed is found by its number, and its run names the commit", () => {
  reproduce(row, "--fresh", "--seeds", "2");
  const path = join(folder, `${row}.json`);
  const saved = JSON.parse(readFileSync(path));
  writeFileSync(path, JSON.stringify({ ...saved, runs: saved.runs.slice(1) }));
  assert.match(reproduce(row, "--list").stdout, / 0\/1$/m);
  assert.match(reproduce(row, "--seeds", "2").stderr, /^\[1\/1\] .* seed 0/);
  assert.deepEqual(seedsIn(folder), [0, 1]);
  const [{ commit, prebuilt }] = runsIn(folder);
  assert.deepEqual({ commit, prebuilt }, { commit: commitOf(root), prebuilt: true });
});

test("two scripts on one row both finish, and record each seed once", async () => {
  const results = join(folder, "together");
  const run = () => promisify(execFile)(process.execPath, commandLine(results, [row, "--seeds=3"]));
  await Promise.all([run(), run()]);
  assert.deepEqual(seedsIn(results), [0, 1, 2]);
});

test("an unknown target gives one line", () => {
  const { status, stderr } = reproduce("table-9");
  assert.equal(status, 1);
  assert.match(stderr, /^error: unknown table or row 'table-9'.*\n$/);
});

test("data is downloaded once, and refused when its checksum is wrong", async (t) => {
  let served = "damaged";
  const server = createServer((_, response) => {
    response.statusCode = served ? 200 : 404;
    response.end(gzipSync(served));
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const set = {
    name: "toy",
    address: `http://127.0.0.1:${server.address().port}/`,
    sums: { pixels: [createHash("md5").update("sound").digest("hex")] },
  };
  const env = { XDG_CACHE_HOME: folder };

  await assert.rejects(provide(set, env), /pixels.gz: wrong checksum.*ATLAS_TOY/);
  served = "";
  await assert.rejects(provide(set, env), /HTTP 404.*ATLAS_TOY/);
  served = "sound";
  const cached = await provide(set, env);
  assert.deepEqual(readdirSync(cached), ["pixels.gz"]);
  served = "";
  assert.equal(await provide(set, env), cached);

  const local = { ATLAS_TOY: folder };
  await assert.rejects(provide(set, local), /pixels: not found/);
  writeFileSync(join(folder, "pixels"), "damaged");
  await assert.rejects(provide(set, local), /pixels: wrong checksum/);
  writeFileSync(join(folder, "pixels"), "sound");
  assert.equal(await provide(set, local), folder);
});
