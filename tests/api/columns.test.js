// The command on tables: remembered columns, categories, gaps and outliers.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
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
} from "./files.js";

const fileOf = (...rows) => saved("table.csv", csv(rows));
const labelsOf = (...args) => json("predict", ...args).map(({ label }) => label);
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
const truths = exam.map((row) => row[2]);
const model = trained(lessonFile);

for (const input of ["table", "features"]) {
  test(`a neuron for ${input} finds its columns by name, or else by position`, () => {
    const neuron = trained(lessonFile, "--input", input);
    const expected = labelsOf(neuron, examFile);
    assert.ok(accuracy(neuron, examFile) > 0.97);
    const reordered = (...order) => [header, ...exam].map((row) => order.map((col) => row[col]));
    for (const rows of [
      reordered(1, 0, 2),
      reordered(2, 1, 0),
      reordered(1, 0),
      exam,
      reordered(0, 1).slice(1),
    ]) {
      assert.deepEqual(labelsOf(neuron, fileOf(...rows)), expected);
    }
    refused(/column "income" is missing\n/, "predict", neuron, fileOf(...reordered(1, 2)));
    refused(
      /column "age" is missing, and column "years" is unknown/,
      "predict",
      neuron,
      fileOf(header.with(1, "years"), ...exam),
    );
    refused(/column "label" is missing/, "eval", neuron, fileOf(header.with(2, "kind"), ...exam));
  });
}

test("a column that the neuron has never seen is left out with a note", () => {
  const file = fileOf(["shoe", ...header], ...exam.map((row, i) => [i % 7, ...row]));
  assert.deepEqual(labelsOf(model, file), truths);
  assert.match(run(["predict", model, file]).stderr, /column "shoe" left out as unknown/);
});

test("the first rows decide nothing, and neither does their order", () => {
  const [first, rest] = [fileOf(header, lesson[0]), fileOf(header, ...lesson.slice(1))];
  const answers = json("predict", model, examFile);
  assert.deepEqual(json("predict", trained(first, rest), examFile), answers);
  assertSameFile(trained(rest, "--from", trained(first)), trained(first, rest));
  const sorted = fileOf(header, ...lesson.toSorted((a, b) => a[2].localeCompare(b[2])));
  assert.deepEqual(json("predict", trained(sorted, "--in-order", "--batch", 1), examFile), answers);
});

test("one wild cell costs nothing, first or later, and a wild question is unfamiliar", () => {
  const wild = [50_000, 999_999, "young"];
  assert.ok(accuracy(trained(fileOf(header, wild, ...lesson)), examFile) > 0.99);
  const later = trained(fileOf(header, wild.with(1, 99_999_999)), "--from", model);
  assert.ok(accuracy(later, examFile) > 0.99);
  const [answer] = json("predict", model, fileOf(header, wild));
  assert.equal(answer.familiar, false);
  assert.ok(answer.probability < 0.9);
});

test("the label column and the ignored ones are remembered", () => {
  // The price would give the answer away, and the first column looks like labels.
  const names = ["ward", "price", "diagnosis", "age"];
  const rowsOf = (rows, leak) =>
    rows.map(([, age, label], i) => [
      i % 3,
      label === leak ? 900 : 100,
      Number(label === "old"),
      age,
    ]);
  for (const top of [[names], []]) {
    const [known, asked] = [
      fileOf(...top, ...rowsOf(lesson, "old")),
      fileOf(...top, ...rowsOf(exam, "young")),
    ];
    for (const input of ["table", "features"]) {
      const neuron = trained(known, "--label-column", 2, "--ignore-column", 1, "--input", input);
      assert.ok(accuracy(neuron, asked) > 0.97);
      assert.ok(accuracy(trained(known, "--from", neuron), asked) > 0.97);
      assert.deepEqual(
        labelsOf(neuron, asked),
        labelsOf(neuron, asked, "--label-column", 2, "--ignore-column", 1),
      );
    }
  }
  const array = (rows) => saved("all.npy", npy("<f4", [rows.length, 4], rows.flat().map(Number)));
  const neuron = trained(array(rowsOf(lesson, "old")), "--label-column", 2, "--ignore-column", 1);
  assert.ok(accuracy(neuron, array(rowsOf(exam, "young"))) > 0.97);
});

test("ids and free text have no say, with a note, and later files may lack them and dates", () => {
  const rows = lesson.map(([income, age, label], i) => [
    income,
    1000 + i,
    `2024-03-${10 + (i % 20)}`,
    `"Doe, no. ${i}"`,
    age,
    label,
  ]);
  const file = fileOf(["income", "id", "seen", "name", "age", "label"], ...rows);
  const out = unused();
  assert.match(
    run(["train", file, "--out", out]).stderr,
    /"id" left out as an index; .*"name" has no say until its cells repeat/,
  );
  assert.deepEqual(labelsOf(out, examFile), truths);
  assert.ok(!readFileSync(out).includes("Doe"));
});

test("gaps are learned and answered around, and a new category may come at any time", () => {
  const names = "label,site,length,mass";
  const birds = (gap) =>
    fileOf(
      [names],
      ["wren", "south", gap, gap],
      ["wren,north,10.1,9"],
      ["wren,north,9.8,10"],
      ["crow", gap, 46, 510],
      ["crow,north,48,540"],
      ["crow,south,45,495"],
    );
  const neuron = trained(birds("NA"));
  assert.equal(json("inspect", neuron).contents[0].examples, 6);
  for (const gap of ["", "NaN", "?", "null"]) assertSameFile(trained(birds(gap)), neuron);
  assert.deepEqual(labelsOf(neuron, fileOf(["site,length,mass"], ["east,,500"], [",10,"])), [
    "crow",
    "wren",
  ]);

  const gulls = fileOf(
    [names],
    ["gull,coast,46,500"],
    ["gull,coast,47,520"],
    ["gull,coast,45,530"],
  );
  const more = trained(gulls, "--from", neuron);
  assert.deepEqual(labelsOf(more, fileOf(["coast,46.5,515"], ["north,46.5,515"])), [
    "gull",
    "crow",
  ]);
  assert.deepEqual(json("inspect", more).columns[1].categories, ["coast", "north", "south"]);
});

test("a table of words alone is learned, with or without a header", () => {
  const rows = Array.from({ length: 24 }, (_, i) => [
    ["red", "dark green", "blue"][i % 3],
    i % 2 ? "yes" : "no",
    i % 3 === 1 && i % 2 ? "eat" : "leave",
  ]);
  for (const top of [[["colour", "ripe", "verdict"]], []]) {
    const neuron = trained(fileOf(...top, ...rows), "--label-column", "last");
    assert.equal(json("inspect", neuron).contents[0].examples, 24);
    assert.deepEqual(
      labelsOf(neuron, fileOf(...top, ["dark green", "TRUE", ""], ["dark green", "false", ""])),
      ["eat", "leave"],
    );
  }
});

test("a category that looks like a slip is learned as it is written, with a note", () => {
  const withSites = (site) =>
    fileOf(["site", ...header], ...lesson.map((row, i) => [site(i), ...row]));
  const notes = (site) => run(["train", withSites(site), "--out", unused()]).stderr;
  const usual = (i) => (i % 2 ? "north" : "south");
  assert.doesNotMatch(notes(usual), /in column/);
  assert.match(
    notes((i) => (i < 5 ? "North" : usual(i))),
    /"site", "north" and "North" are different/,
  );
  assert.match(
    notes((i) => (i < 1 ? "nroth" : usual(i))),
    /"nroth" is a category of one row/,
  );
  assert.match(
    notes((i) => `${i % 20} ${i % 2 ? "mi" : "km"}`),
    / (km|mi)" is a category, not a number/,
  );
  const { stderr } = run(["predict", trained(withSites(usual)), withSites(() => "east")]);
  assert.match(stderr, /"east" is a category that the neuron has not learned/);
});

test("numbers are categories on request", () => {
  const file = fileOf(["zip", "label"], ...lesson.map((_, i) => [1000 + (i % 9), (i % 9) % 2]));
  const neuron = trained(file, "--category-column", "zip");
  assert.deepEqual(kinds(neuron), ["zip: category", "label: label"]);
  assert.equal(accuracy(neuron, file), 1);
});

test("labels that follow no column get no confidence", () => {
  const flips = (seed) => {
    const next = uniform(seed);
    return fileOf(
      ...Array.from({ length: 300 }, () => [
        next(),
        next(),
        next(),
        next() < 0.5 ? "heads" : "tails",
      ]),
    );
  };
  const answers = json("predict", trained(flips(1)), flips(2));
  assert.ok(answers.reduce((sum, { probability }) => sum + probability, 0) < 0.6 * answers.length);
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
