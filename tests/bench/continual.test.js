import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { lead, textOf } from "../../bench/continual/cells.ts";
import { provide } from "../../bench/continual/data.ts";
import { row } from "../../bench/continual/rows.ts";
import { keyOf } from "../../bench/continual/runs.ts";
import { folderOf, root } from "../support/files.js";

const bench = (...args) =>
  spawnSync(join(root, "scripts/bench"), ["continual", ...args], { encoding: "utf8" });

// Their runs are kept from version to version, which is right only while they come out the same.
test("the article's methods come out as they are saved", () => {
  const methods = "atlas|lookup-landmarks-4|sgd|si|derpp-buffer-200";
  const { stdout, stderr } = bench("article", "--only", `^split-mnist/(${methods})$`);
  const runs = [...stdout.matchAll(/seed 0 \| ([\d.]+) \| ([\d.]+)/g)];
  assert.equal(runs.length, 5, stderr);
  // Processors round differently, and replay makes the most of that.
  for (const [line, now, saved] of runs) assert.ok(Math.abs(now - saved) < 1, line);
});

test("an unknown part gives one line", () => {
  const { status, stderr } = bench("table-9");
  assert.equal(status, 1);
  assert.match(stderr, /^error: continual has no part 'table-9'.*\n$/);
});

test("a table takes its own number of seeds, and a lead pairs them", () => {
  const [ours, theirs] = [row("toy-mnist", "ours"), row("toy-mnist", "theirs")];
  const runs = (of, accuracies) =>
    accuracies.map((accuracy, seed) => [keyOf(of, seed), { seed, accuracy }]);
  const saved = Object.fromEntries([...runs(ours, [0.6, 0.8, 0]), ...runs(theirs, [0.5, 0.7, 1])]);
  assert.deepEqual(textOf({ seeds: 2, lines: [[lead(ours, theirs)]] }, saved), [["+10.0 ± 0.0"]]);
});

test("data is downloaded once, and refused when its checksum is wrong", async (t) => {
  const folder = folderOf();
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
