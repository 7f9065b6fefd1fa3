// How scripts/speed sums up its measurements. Nothing is timed here.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { withMarkedTables } from "../../bench/harness/markdown.ts";
import { inTurns } from "../../bench/speed/part.ts";
import { worlds } from "../../bench/speed/parts/worlds.ts";
import {
  allTables,
  comparisonTable,
  ratioTables,
  save,
  showing,
} from "../../bench/speed/report.ts";

const root = resolve(import.meta.dirname, "../..");

test("docs/speed.md shows every table, as the results have it", () => {
  const page = readFileSync(join(root, "docs/speed.md"), "utf8");
  const tables = allTables(join(root, "bench/speed/results"));
  for (const name of tables.keys()) assert.ok(page.includes(`<!-- table: ${name} -->`), name);
  assert.equal(page, withMarkedTables(page, tables), "run scripts/speed docs");
});

test("trials take turns, and neither a slow nor a fast round decides a figure", async (t) => {
  t.mock.method(console, "error", () => {});
  const order = [];
  const trial = (name, times) => () => {
    order.push(name);
    return { time: times.shift() };
  };
  const figures = await inTurns(3, [
    ["a", trial("a", [100, 10, 2])],
    ["b", trial("b", [5, 5, 5])],
  ]);
  assert.deepEqual(order, [..."ababab"]);
  assert.equal(showing(figures)("a time", String), "10 ±490%");
  assert.equal(showing(figures)("b time", String), "5");
});

test("a ratio is taken within each round, and an earlier build's figures are not saved", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "atlas-speed-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const figures = {
    "plus, 1 score": [1, 2, 10],
    "plus, 20 score": [2, 4, 20],
    "earlier plus, 1 score": [4, 8, 40],
  };
  save(folder, worlds, { figures, software: [] });
  assert.match(
    ratioTables(folder, [worlds]).get("mnist-ratios"),
    /20 worlds over one \| – \| 2× \|/,
  );
  assert.match(comparisonTable(figures), /plus, 1 score \| 0.25× \|$/);
  assert.doesNotMatch(readFileSync(join(folder, "worlds.json"), "utf8"), /earlier/);
});
