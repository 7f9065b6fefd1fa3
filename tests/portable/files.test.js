// Files pass between this machine's command and ATLAS_OTHER, which was built in another way.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { atlas, blobs, csv, idxPair, mnist, saved, unused } from "../support/files.js";

const [program, ...start] = process.env.ATLAS_OTHER.split(" ");
const other = (...args) =>
  execFileSync(program, [...start, ...args], { encoding: "utf8", stdio: "pipe" });

function table(seed, width) {
  const { rows, labels } = blobs(300, width, { seed, names: ["ash", "elm", "oak"] });
  const header = [...rows[0].map((_, i) => `x${i}`), "tree"];
  return saved("trees.csv", csv([header, ...rows.map((row, i) => [...row, labels[i]])]));
}

const digits = [idxPair(mnist("train", 600)), idxPair(mnist("t10k", 200))];
const kinds = [
  [digits, "--input", "pixels"],
  [digits, "--input", "pixels", "--preset", "paper"],
  [digits, "--input", "drawings"],
  [[table(1, 64), table(2, 64)], "--input", "embeddings"],
  [[table(1, 5), table(2, 5)], "--input", "table"],
  [[table(1, 5), table(2, 5)], "--input", "table", "--follow"],
];

for (const [[lessons, questions], ...options] of kinds) {
  for (const [where, teacher] of Object.entries({ there: other, here: atlas })) {
    test(`${options.join(" ")}: a file saved ${where} answers the same in both`, () => {
      const file = unused();
      teacher("train", lessons, ...options, "--out", file);
      const [here, there] = [atlas, other].map((ask) =>
        JSON.parse(ask("predict", file, questions, "--json")),
      );
      const labels = (answers) => answers.map(({ label }) => label);
      assert.deepEqual(labels(there), labels(here));
      assert.ok(new Set(labels(here)).size >= 3);
      // Instruction sets round differently.
      for (const [i, { probability }] of here.entries()) {
        assert.ok(Math.abs(probability - there[i].probability) < 1e-3, `row ${i}`);
      }
    });
  }
}
