// The page's figures of continual learning, against the tables that the docs show.
import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { runnerImport } from "vite";
import { textOf as cellsOf } from "../../bench/continual/cells.ts";
import { savedRuns } from "../../bench/continual/runs.ts";
import { tables } from "../../bench/continual/tables.ts";
import { withSign } from "../../web/src/ui/format.ts";
import { summarise } from "../../web/tooling/results.ts";

const root = resolve(import.meta.dirname, "../..");
const saved = savedRuns();

/** Node cannot load the page's sources by itself. */
const ofPage = async (path) =>
  (await runnerImport(join(root, "web/src/results", path), { root: join(root, "web") })).module;
const { Accuracy } = await ofPage("Accuracy.tsx");
const { BENCHMARKS, CIFARS, leadOver, rowsOf } = await ofPage("rows.ts");

/** As the page downloads them. */
const results = JSON.parse(JSON.stringify(summarise(saved)));

function textOf(node) {
  if (Array.isArray(node)) return node.map(textOf).join("");
  return node?.props ? textOf(node.props.children) : node || "";
}
const accuracyOnPage = (figures) => textOf(Accuracy({ figures })).replace("±", "± ");

/** Each figure of the docs, with the text that stands there. */
const inDocs = tables.flatMap(({ name, seeds, lines }) => {
  const texts = cellsOf({ seeds, lines }, saved);
  return lines.flatMap((line, i) =>
    line.flatMap((cell, j) => {
      if (!cell.quantity) return [];
      const [, text, published] = texts[i][j].match(/^(.*?)(?: \((.*)\))?$/);
      const [id, other] = cell.rows.map((row) => row.id);
      return {
        name,
        seeds,
        id,
        other,
        quantity: cell.quantity,
        column: texts[0][j],
        text,
        published,
      };
    }),
  );
});

/** What the page has for a figure of the docs, and what the docs have, in the same form. */
const bothSides = {
  accuracy: ({ id, text, published }) => [
    [
      accuracyOnPage(results.ours[id]),
      published && accuracyOnPage(results.published[id]).split(" ")[0],
    ],
    [text, published],
  ],
  // The page shortens floats to three digits, and the docs to a number of decimals.
  floats: ({ id, text }) => [
    `${(results.ours[id].floats / 1e6).toFixed(text.match(/\.(\d+)M/)[1].length)}M`,
    text,
  ],
  curve: ({ id, column, text }) => [
    accuracyOnPage({ accuracy: results.ours[id].curve[Number(column) - 1] }),
    text,
  ],
  lead: ({ id, other, text }) => {
    const lead = leadOver(results, ...id.split("/"), other.split("/")[1]).ours;
    return lead === undefined ? undefined : [withSign(100 * lead), text.split(" ")[0]];
  },
};

test("every figure that the page and the docs both show is the same", () => {
  const compared = new Set();
  // A table of fewer seeds says so, and shows another figure.
  for (const figure of inDocs.filter(({ id, seeds }) => seeds >= results.ours[id].seeds)) {
    const sides = bothSides[figure.quantity](figure);
    if (!sides) continue;
    assert.deepEqual(...sides, `${figure.name}, ${figure.id}: ${sides.join(" on the page, and ")}`);
    compared.add(figure.quantity).add(`${figure.id} ${figure.quantity}`);
  }
  for (const quantity of Object.keys(bothSides)) assert.ok(compared.has(quantity), quantity);

  for (const benchmark of Object.keys({ ...BENCHMARKS, ...CIFARS })) {
    const rows = [...rowsOf(results, benchmark), ...rowsOf(results, benchmark, 100)];
    for (const { row } of rows.filter(({ ours }) => ours)) {
      const id = `${benchmark}/${row}`;
      assert.ok(compared.has(`${id} accuracy`), `no table has the page's seeds of ${id}`);
    }
  }
});
