// The command on tables. tests/readers has how columns are found and read.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import {
  assertSameFile,
  atlas,
  command,
  csv,
  folderOf,
  json,
  mnist,
  npy,
  refused,
  run,
  saved,
  trained,
  uniform,
  unused,
} from "../support/files.js";

const fileOf = (...rows) => saved("table.csv", csv(rows));
const accuracy = (...args) => json("eval", ...args).accuracy;
const kinds = (model) => json("inspect", model).columns.map(({ name, kind }) => `${name}: ${kind}`);

/** Only the age tells, and the income is thousands of times as large. */
function people(count, seed) {
  const next = uniform(seed);
  return Array.from({ length: count }, () => {
    const old = next() < 0.5;
    const age = (old ? 45 : 20) + 20 * next();
    return [Math.round(20_000 + 60_000 * next()), age.toFixed(1), old ? "old" : "young"];
  });
}
const header = ["income", "age", "label"];
const [lesson, exam] = [people(100, 1), people(200, 2)];
const [lessonFile, examFile] = [fileOf(header, ...lesson), fileOf(header, ...exam)];
const model = trained(lessonFile);

for (const input of ["table", "features"]) {
  test(`a neuron for ${input} remembers its columns, and what the options said of them`, () => {
    const reversed = [header, ...exam].map((row) => row.toReversed());
    assert.ok(accuracy(trained(lessonFile, "--input", input), fileOf(...reversed)) > 0.97);
    // The price would give the answer away, and the first column looks like labels.
    const leaking = (rows, leak) =>
      fileOf(
        ...rows.map(([, age, label], i) => [
          i % 3,
          label === leak ? 900 : 100,
          Number(label === "old"),
          age,
        ]),
      );
    const [known, asked] = [leaking(lesson, "old"), leaking(exam, "young")];
    const neuron = trained(known, "--label-column", 2, "--ignore-column", 1, "--input", input);
    assert.ok(accuracy(neuron, asked) > 0.97);
    assert.ok(accuracy(trained(known, "--from", neuron), asked) > 0.97);
  });
}

test("inspect shows a column that is declared to hold categories", () => {
  const file = fileOf(["zip", "label"], ...lesson.map((_, i) => [1000 + (i % 9), (i % 9) % 2]));
  const neuron = trained(file, "--category-column", "zip");
  assert.deepEqual(kinds(neuron), ["zip: category", "label: label"]);
  assert.equal(json("inspect", neuron).columns[0].categories.length, 9);
  assert.equal(accuracy(neuron, file), 1);
});

test("a label in another Unicode form is the same, and one in capitals gets a note", () => {
  const labelled = (old) =>
    fileOf(header, ...exam.map((r) => (r[2] === "old" ? r.with(2, old) : r)));
  const [whole, split] = ["NFC", "NFD"].map((form) => labelled("âgé".normalize(form)));
  const neuron = trained(whole, split);
  assert.deepEqual(json("inspect", neuron).labels.toSorted(), ["young", "âgé"]);
  assert.deepEqual(json("eval", neuron, split), json("eval", neuron, whole));
  const { stderr } = run(["train", labelled("Âgé"), "--from", neuron, "--out", unused()]);
  assert.match(stderr, /table.csv: "Âgé" and "âgé" are different labels\n/);
});

test("the first rows decide nothing, and neither does their order", () => {
  const [first, rest] = [fileOf(header, lesson[0]), fileOf(header, ...lesson.slice(1))];
  const answers = json("predict", model, examFile);
  assert.deepEqual(json("predict", trained(first, rest), examFile), answers);
  assertSameFile(trained(rest, "--from", trained(first)), trained(first, rest));
  const sorted = fileOf(header, ...lesson.toSorted((a, b) => a[2].localeCompare(b[2])));
  assert.deepEqual(json("predict", trained(sorted, "--in-order", "--batch", 1), examFile), answers);
});

test("--explain names the column that decides", () => {
  const file = fileOf(header, [50_000, 60, ""]);
  const [{ label, rival, columns }] = json("predict", model, file, "--explain");
  assert.deepEqual(
    [label, rival, ...columns.map(({ name }) => name)],
    ["old", "young", "age", "income"],
  );
  assert.ok(columns[0].score > 3 && Math.abs(columns[1].score) < columns[0].score / 5);
  assert.match(atlas("predict", model, file, "--explain"), /For +Against\n.* young +age \+\d/);
  assert.match(
    atlas("predict", model, file, "--explain", "--csv"),
    /rival,for,against\n.*,young,"?age \+\d/,
  );
  refused(
    /--explain needs a neuron for a table/,
    "predict",
    trained(lessonFile, "--input", "features"),
    file,
    "--explain",
  );
});

for (const [name, start, format] of [
  ["a header", csv([header]), "--csv"],
  ["no header", "", "--json"],
]) {
  test(`predict answers each row of a pipe with ${name} before the next comes`, {
    timeout: 60_000,
  }, async (t) => {
    const child = spawn(command, ["predict", model, "-", format]);
    t.after(() => child.kill());
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    child.stdin.write(start);
    for (const [i, row] of exam.slice(0, 4).entries()) {
      child.stdin.write(csv([row]));
      if (i === 0 && format === "--csv") await lines.next();
      assert.ok((await lines.next()).value.includes(row[2]));
    }
    child.stdin.end();
    assert.deepEqual(await once(child, "exit"), [0, null]);
  });
}

test("dense columns beside rarely used ones cost nothing", () => {
  // Each line's ink, on a scale of its own, beside the pixels.
  const withSums = (row, scale) => [
    ...Array.from(
      { length: 200 },
      (_, i) => scale * row.slice(150 + 2 * i, 190 + 2 * i).reduce((a, b) => a + b),
    ),
    ...row,
  ];
  const arrays = ({ rows, labels }, scale) =>
    join(
      folderOf({
        "X.npy": npy(
          "<f4",
          [rows.length, 984],
          rows.flatMap((row) =>
            withSums(
              row.map((x) => x / 255),
              scale,
            ),
          ),
        ),
        "y.npy": npy("|u1", [rows.length], labels),
      }),
      "X.npy",
    );
  const [known, asked] = [mnist("train", 1000), mnist("t10k", 500)];
  const [alike, unequal] = [0.05, 0.0001].map((scale) => {
    const neuron = trained(arrays(known, scale));
    return { ...json("inspect", neuron), accuracy: accuracy(neuron, arrays(asked, scale)) };
  });
  assert.deepEqual(
    [unequal.input, alike.standardised, unequal.standardised],
    ["features", false, true],
  );
  assert.ok(unequal.accuracy > alike.accuracy - 0.02, `${unequal.accuracy} and ${alike.accuracy}`);
});
