import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pages, tablesAskedBy, tablesOf, withTables } from "../../bench/harness/docs.ts";
import { commitOf } from "../../bench/harness/origin.ts";
import { measure } from "../../bench/harness/run.ts";
import { allSuites } from "../../bench/harness/suites.ts";
import { folderOf } from "../support/files.js";

// Each figure is the number of measurements made so far, and a file named `stop` ends the run.
const mains = {
  "main.ts": `
    import { appendFileSync, existsSync, statSync } from "node:fs";
    import { ours, peer, publish, runPart } from "${import.meta.resolve("../../bench/harness/part.ts")}";
    const log = import.meta.dirname + "/log";
    const next = () => (appendFileSync(log, "."), statSync(log).size);
    await runPart({ async count() {
      const figures = [await peer("theirs", next), await ours("first", next)];
      if (existsSync(import.meta.dirname + "/stop")) process.exit(1);
      publish("counts", [["Peer", "First", "Second"], [...figures, await ours("second", next)].map(String)]);
    } });`,
  "main.py": `if True:
    import sys
    from pathlib import Path
    from part import ours, peer, publish, run_part
    here = Path(__file__).parent
    def following():
        with open(here / "log", "a") as log:
            log.write(".")
        return (here / "log").stat().st_size
    def count():
        figures = [peer("theirs", following), ours("first", following)]
        if (here / "stop").exists():
            sys.exit(1)
        publish("counts", [["Peer", "First", "Second"], [*map(str, [*figures, ours("second", following)])]])
    run_part({"count": count})`,
};

for (const [name, main] of Object.entries(mains)) {
  test(`a suite with a ${name} resumes, keeps its peers, and fills in its table`, () => {
    const [bench, work] = [folderOf(), folderOf()];
    const at = (file) => join(bench, "toy", file);
    mkdirSync(at(""));
    writeFileSync(at("suite.json"), JSON.stringify({ parts: { count: {} } }));
    writeFileSync(at("package.json"), '{ "type": "module" }');
    writeFileSync(at(name), main);
    const suites = allSuites(bench);
    const run = (choices) =>
      measure(suites[0], "count", { options: {}, ...choices }, work).tables.counts.rows[1].join();

    writeFileSync(at("stop"), "");
    assert.throws(run, /ended with 1/);
    assert.ok(!existsSync(at("results")));
    rmSync(at("stop"));
    assert.equal(run(), "1,2,3");
    assert.equal(run(), "1,4,5");
    assert.equal(run({ fresh: true }), "6,7,8");
    assert.equal(run({ trial: true }), "6,9,10");

    const page = withTables("Above\n<!-- table: toy/counts -->old<!-- end -->", tablesOf(suites));
    assert.match(page, /^Above\n.*\| 6 \| 7 \| 8 \|\n\n`.\/scripts\/bench toy count`/s);
  });
}

test("the docs show each measured table once, as its results have it", () => {
  const tables = tablesOf(allSuites());
  const texts = pages().map((file) => [file, readFileSync(file, "utf8")]);
  assert.deepEqual(
    texts.flatMap(([, text]) => tablesAskedBy(text)).sort(),
    [...tables.keys()].sort(),
  );
  for (const [file, text] of texts) {
    assert.ok(text === withTables(text, tables), `${file} is out of date: run scripts/bench docs`);
  }
});

test("a commit is marked dirty by changed code, and not by new results", () => {
  const checkout = folderOf();
  assert.equal(commitOf(checkout), "unknown");
  const who = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const git = (...args) => `${execFileSync("git", ["-C", checkout, ...who, ...args])}`;
  git("init", "--quiet");
  writeFileSync(join(checkout, "code.cpp"), "old");
  git("add", ".");
  git("commit", "--quiet", "--no-gpg-sign", "--message", "First");
  const commit = git("rev-parse", "HEAD").slice(0, 12);
  mkdirSync(join(checkout, "bench/toy/results"), { recursive: true });
  writeFileSync(join(checkout, "bench/toy/results/count.json"), "{}");
  assert.equal(commitOf(checkout), commit);
  writeFileSync(join(checkout, "code.cpp"), "new");
  assert.equal(commitOf(checkout), `${commit}-dirty`);
});
