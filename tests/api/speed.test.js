// How scripts/speed judges its measurements. Nothing is timed here.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { withMarkedTables } from "../../scripts/reproduction/markdown.ts";
import { medianOf } from "../../scripts/speed-bench/part.ts";
import { worlds } from "../../scripts/speed-bench/parts/worlds.ts";
import { allTables, save, targetsTable } from "../../scripts/speed-bench/report.ts";

const root = resolve(import.meta.dirname, "../..");

test("docs/speed.md shows every table, as the results have it", () => {
  const page = readFileSync(join(root, "docs/speed.md"), "utf8");
  const tables = allTables(join(root, "results/speed"));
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
  const figures = await medianOf(3, { a: trial("a", [100, 9, 2]), b: trial("b", [5, 1, 6]) });
  assert.deepEqual(order, [..."ababab"]);
  assert.deepEqual(figures, { "a time": 9, "b time": 5 });
});

test("a target is met only with enough rounds", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "atlas-speed-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const figures = {
    "paper, 1 score": 1,
    "paper, 20 score": 4,
    "plus, 1 score": 1,
    "plus, 20 score": 2,
  };
  const verdictsAfter = (rounds) => {
    save(folder, worlds, { figures, software: [] }, rounds);
    return targetsTable(folder, [worlds]).match(/Scoring after 20 .*? \| .*? \| (.*) \|/)[1];
  };
  assert.equal(verdictsAfter(2), "4×, **missed** | **unconfirmed**");
  assert.equal(verdictsAfter(3), "4×, **missed** | 2×");
});
