// The table in docs/architecture.md is the rule for what each folder of the core may include.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";

const root = resolve(import.meta.dirname, "../..");
const core = join(root, "core/atlas");

const files = readdirSync(core, { recursive: true }).filter((file) => /\.[ch]pp$/.test(file));
const includesOf = (file) =>
  Array.from(
    readFileSync(join(core, file), "utf8").matchAll(/^#include ["<](?:atlas|\.\.)\/(.+?)[">]/gm),
    ([, path]) => path,
  );
const folderOf = (file) => (file.includes("/") ? file.split("/")[0] : undefined);

/** Each folder of the table, in its order, with the folders in its last column. */
const layers = new Map(
  Array.from(
    readFileSync(join(root, "docs/architecture.md"), "utf8").matchAll(
      /^\| `(\w+)\/` *\|.*\|(.*)\|$/gm,
    ),
    ([, folder, uses]) => [folder, Array.from(uses.matchAll(/`(\w+)`/g), ([, name]) => name)],
  ),
);
const reach = (folder) => [folder, ...layers.get(folder).flatMap(reach)];

test("the table has every folder, and each uses only those above it", () => {
  const folders = readdirSync(core, { withFileTypes: true }).filter((each) => each.isDirectory());
  assert.deepEqual([...layers.keys()].sort(), folders.map(({ name }) => name).sort());
  const above = [];
  for (const [folder, uses] of layers) {
    for (const used of uses) assert.ok(above.includes(used), `${folder} uses ${used}`);
    above.push(folder);
  }
});

test("each file includes only what its folder may use", () => {
  for (const file of files.filter((each) => each !== "atlas.hpp")) {
    const allowed = folderOf(file) ? reach(folderOf(file)) : [];
    for (const path of includesOf(file).filter(folderOf)) {
      assert.ok(allowed.includes(folderOf(path)), `${file} includes ${path}`);
    }
  }
});

test("no model includes another, and only the factory and the reader of old files know any", () => {
  const partOf = (file) => file.match(/^(models\/\w+|drift)\//)?.[1];
  const choosers = ["factory", "input_kinds", "old_files"].map((name) => `neuron/${name}.cpp`);
  assert.ok(files.some((file) => partOf(file) === "models/charts"));
  for (const file of files.filter((each) => !choosers.includes(each))) {
    for (const path of includesOf(file).filter(partOf)) {
      assert.equal(partOf(path), partOf(file), `${file} includes ${path}`);
    }
  }
});

test("atlas.hpp, which is what gets installed, shows no fork rule, model or other library", () => {
  const shown = new Set(["atlas.hpp"]);
  for (const header of shown) for (const path of includesOf(header)) shown.add(path);
  const hidden = ["forking", "models", "drift", "locks", "readers", "streams", "baselines"];
  assert.ok(shown.has("neuron/neuron.hpp"));
  assert.deepEqual(
    [...shown].filter((header) => hidden.includes(folderOf(header))),
    [],
  );
});
