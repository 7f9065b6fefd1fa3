// CSV and NPY files, as people save them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  assertSameFile,
  blobs,
  csv,
  folderOf,
  idxPair,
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

const names = ["café", "thé vert", "ほうじ茶"];
const { rows, labels } = blobs(40, 4, { names });
const table = rows.map((row, i) => [...row, labels[i]]);
const header = ["a", "b", "c", "d", "label"];
const clean = csv([header, ...table]);
const model = trained(saved("clean.csv", clean));

const numbered = labels.map((label) => names.indexOf(label));
const numberedModel = trained(saved("n.csv", csv(rows.map((row, i) => [...row, numbered[i]]))));

/** The same answers to the last digit. The files differ in the columns that they remember. */
function assertSameNeuron(one, other, probes = rows) {
  const between = probes.slice(0, 40).map((row) => row.map((x, i) => (i % 2 ? x : x / 2)));
  const file = saved("probes.npy", npy("<f4", [40, between[0].length], between.flat()));
  const answers = (neuron) => json("predict", neuron, file, "--top", 3);
  assert.deepEqual(answers(one), answers(other));
  assert.deepEqual(json("inspect", one).weights, json("inspect", other).weights);
}

const quote = (row) => row.map((cell) => `"${cell}"`);
const indexed = (name, from) => [[name, ...header], ...table.map((row, i) => [from(i), ...row])];
const commas = (text) => text.replaceAll(".", ",");
const refusedCsv = (cause, text, ...options) =>
  refused(cause, "train", saved("bad.csv", text), "--out", unused(), ...options);

const variants = {
  "no header": csv(table),
  "labels first": csv([header, ...table].map((row) => [row[4], ...row.slice(0, 4)])),
  "labels in the middle, under any name": csv([
    ["a", "b", "drink", "c", "d"],
    ...table.map(([a, b, c, d, label]) => [a, b, label, c, d]),
  ]),
  semicolons: csv([header, ...table], ";"),
  tabs: csv([header, ...table], "\t"),
  "spaces after commas": csv([header, ...table], ", "),
  "a byte-order mark": `\uFEFF${csv(table)}`,
  CRLF: clean.replaceAll("\n", "\r\n"),
  "CR alone": clean.replaceAll("\n", "\r"),
  "no last line ending": clean.trimEnd(),
  "decimal commas": commas(csv([header, ...table], ";")),
  "decimal commas without a header": commas(csv(table, "\t")),
  "quoted decimal commas": commas(csv([header, ...table].map(quote))),
  "blank rows": `\n${clean.replaceAll("\n", "\n\n,,,,\n")}`,
  "a title": `Drinks of 2024\n\n${clean}`,
  "a padded title with a number": `Exported,2024,,,\n${clean}`,
  "a title and no header": `"Drinks", by the cup\n${csv(table)}`,
  "a row of units": csv([header, ["ml", "g", "g", "°C", ""], ...table]),
  "Excel's separator line": `sep=;\n${csv([header, ...table], ";")}`,
  "empty columns at both ends": csv([header, ...table].map((row) => ["", ...row, "", ""])),
  "pandas' index": csv(indexed("", (i) => i)),
  "a shuffled index": csv(indexed("Unnamed: 0", (i) => (i * 17) % 101)),
  "an index of text": csv(indexed("id", (i) => `cup-${i}`)),
  "an index without a header": csv(indexed("", (i) => i + 1).slice(1)),
  "R's row numbers": csv([header, ...indexed("", (i) => i + 1).slice(1)].map(quote)),
  "pandas' numbered columns": csv([[0, 1, 2, 3, 4], ...table]),
  "two files joined": csv([header, ...table.slice(0, 9), header, ...table.slice(9)]),
  gzip: gzipSync(clean),
};
for (const [name, text] of Object.entries(variants)) {
  test(`CSV with ${name} gives the clean file's neuron`, () => {
    const file = saved("variant.csv", text);
    const own = trained(file);
    assertSameNeuron(own, model);
    // Columns named by their numbers are not those named by letters.
    assert.deepEqual(
      json("predict", name.includes("numbered") ? own : model, file).map(({ label }) => label),
      labels,
    );
  });
}

test("NumPy's savetxt gives the clean file's neuron", () => {
  const cells = rows.map((row, i) => [...row, numbered[i]].map((x) => x.toExponential(18)));
  assertSameNeuron(trained(saved("a.txt", `# a b c d y\n${csv(cells, " ")}`)), numberedModel);
});

test("a fault in a CSV is refused with its line and its cause", () => {
  const withLine5 = (line) => clean.split("\n").with(4, line).join("\n");
  for (const [cause, text] of [
    [/line 5, column "b": "1.2.3" is not a plain/, withLine5("1,1.2.3,1,1,café")],
    [/line 5, column "b": "inf" is not a plain/, withLine5("1,inf,1,1,café")],
    [/line 5, column "b": "one" is not a plain/, withLine5("1,one,1,1,café")],
    [/line 5, column "b": "1e30" is larger than the limit/, withLine5("1,1e30,1,1,café")],
    [/line 5, column "b": "1,000" has a thousands separator/, withLine5('1,"1,000",1,1,café')],
    [/line 5, column "label": the label is missing/, withLine5("1,1,1,1,")],
    [/line 5, .* longer than the limit/, withLine5(`1,1,1,1,${"x".repeat(1025)}`)],
    [/line 5 has 6 values, expected 5/, withLine5("1,1,1,1,1,café")],
    [/line 5 has 2 values, expected 5/, withLine5("1,café")],
    [/line 5: a quote is not closed/, withLine5('1,1,1,1,"café')],
    [/line 1 has 3 values/, `1,2,café\n${csv(table)}`],
    [/line 42, column "label": "By me" stands alone/, `${clean},,,,By me\n`],
    [/line 42 looks like a row of totals/, `${clean}9,9,9,9,Total\n`],
    [/line \d+, column "label": the label is not UTF-8/, Buffer.from(clean, "latin1")],
    [/UTF-16: save the file as UTF-8/, Buffer.from(`\uFEFF${clean}`, "utf16le")],
    [/line 1 names 5 columns, .* decimal commas/, commas(clean)],
    [
      /line 1, column 0: "\$.*" is not a plain/,
      csv(rows.map((row, i) => [`$${row[0]}`, row[1], numbered[i]])),
    ],

    [
      /line 41, column 4: "NaN" stands for a missing label/,
      `${csv(rows.map((row, i) => [...row, numbered[i]]))}1,1,1,1,NaN`,
    ],
    [/no rows of numbers/, csv([header])],
    [/is a zip archive/, "PK\x03\x04"],
    [/is cut short/, gzipSync(clean).subarray(0, -20)],
    [/more columns than the limit/, "1,".repeat(300_000)],
    [/longer than the limit of 16 MB/, `${clean}${"1".repeat(17e6)}`],
    [
      /more labels than the limit/,
      `x,label\n${csv(Array.from({ length: 10_001 }, (_, i) => [0.5, `n${i}`]))}`,
    ],
  ]) {
    refusedCsv(cause, text);
  }
  for (const [cause, text] of [
    [/line 5, column "b": "NaN" is not a plain, finite number/, withLine5("1,NaN,1,1,café")],
    [/line 5, column "b": the number is missing/, withLine5("1,,1,1,café")],
    [/line 1, column 0: the number is missing/, `,,,1,café\n${csv(table)}`],
  ]) {
    refusedCsv(cause, text, "--input", "features");
  }
});

test("what is ambiguous is refused, and an option settles it", () => {
  const both = csv(table.map((row, i) => [i % 2, ...row.slice(0, 4), numbered[i]]));
  refusedCsv(/could be in column 0 or in column 5: .*--label-column/, both);
  const file = saved("both.csv", both);
  for (const column of ["last", "5", "-1"]) {
    assertSameNeuron(trained(file, "--label-column", column, "--ignore-column", 0), numberedModel);
  }
  assert.deepEqual(json("inspect", trained(file, "--label-column", "first")).labels, ["0", "1"]);
  refusedCsv(/has no column "6"/, both, "--label-column", 6);

  const noted = csv([[...header, "note"], ...table.map((row) => [...row, "fine"])]);
  refusedCsv(/line 2, column "note": .*--ignore-column/, noted, "--input", "features");
  assertSameNeuron(trained(saved("noted.csv", noted), "--ignore-column", "Note"), model);

  const thousands = "1,125\t2,500\ta\n3,250\t4,750\tb\n";
  refusedCsv(/line 1, column 0: "1,125" is ambiguous: .*--decimal-comma/, thousands);
  assertSameFile(
    trained(saved("comma.tsv", thousands), "--decimal-comma"),
    trained(saved("point.tsv", thousands.replaceAll(",", "."))),
  );
  const answers = (i) => Array.from({ length: 70 }, (_, col) => (i + col) % 5);
  const sorted = Array.from({ length: 1100 }, (_, i) => [...answers(i), Math.floor(i / 1050)]);
  refusedCsv(/could be in column 0 or in column 70/, csv(sorted));
  refusedCsv(/no column looks like labels/, csv(rows));
  refused(/has no labels/, "eval", model, saved("bare.csv", csv(rows)));
});

test("labels may be a file of their own", () => {
  const bare = saved("bare.csv", csv(rows));
  const list = (lines) => saved("labels.txt", `${lines.join("\r\n")}\r\n`);
  assertSameNeuron(trained(bare, "--labels", list(["label", ...labels])), model);
  const train = ["train", bare, "--out", unused(), "--labels"];
  refused(/more rows than the 39 labels/, ...train, list(labels.slice(1)));
  refused(/has 40 rows, but .* has more labels/, ...train, list([...labels, "x"]));
});

const lesson = mnist("train", 300);
const digitModel = trained(idxPair(lesson));
const digitTable = (change) =>
  csv(lesson.rows.map((row, i) => [lesson.labels[i], ...row.map((x) => change(x, i))]));

test("pixels to 255 and pixels to 1 give the IDX file's neuron, and say which they are", () => {
  const kaggle = `label,${lesson.rows[0].map((_, i) => `pixel${i}`)}\n`;
  for (const [range, text] of [
    ["0 to 255", kaggle + digitTable((x) => x)],
    ["0 to 255", digitTable((x) => x)],
    ["0 to 1", digitTable((x) => x / 255)],
  ]) {
    const file = saved("digits.csv", text);
    assertSameNeuron(
      trained(file),
      digitModel,
      lesson.rows.map((row) => row.map((x) => x / 255)),
    );
    const { stdout, stderr } = run(["eval", digitModel, file, "--json"]);
    assert.ok(JSON.parse(stdout).accuracy > 0.99);
    assert.ok(stderr.endsWith(`784 pixels from ${range}\n`), stderr);
  }
  const array = npy("|u1", [300, 28, 28], [...lesson.pixels]);
  const folder = folderOf({
    "x_train.npy": array,
    "y_train.npy": npy("|u1", [300], lesson.labels),
  });
  assertSameFile(trained(join(folder, "x_train.npy")), digitModel);
});

test("pixels of two scales are never mixed silently", () => {
  refusedCsv(
    /line 8 has pixels from 0 to 1/,
    digitTable((x, i) => (i === 7 ? x / 255 : x)),
  );
  const late = digitTable((x, i) => (i === 299 ? x : x / 255)).repeat(2);
  refusedCsv(/line 1 has pixels from 0 to 1/, late, "--in-order");
  refusedCsv(
    /no pixels from 0 to 1/,
    digitTable((x) => x),
    "--values",
    "0-1",
  );
  const beyondBuffer = digitTable((x) => x / 255).repeat(2) + digitTable((x) => x);
  refusedCsv(/line 601 has numbers that are no pixels/, beyondBuffer, "--buffer", 1, "--in-order");

  const centred = saved(
    "centred.csv",
    digitTable((x) => x / 127.5 - 1),
  );
  refused(/takes pixels, but these numbers run from -1 to 1/, "eval", digitModel, centred);
  assert.equal(json("eval", digitModel, centred, "--values", "as-is").count, 300);

  // 27 lines of 28 pixels are no square.
  const cropped = (scale) =>
    saved(
      "c.csv",
      csv(lesson.rows.map((row, i) => [lesson.labels[i], ...row.slice(28).map((x) => x / scale)])),
    );
  refused(
    /reach 255, but the neuron learned numbers up to 1/,
    "eval",
    trained(cropped(255)),
    cropped(1),
  );
  refused(
    /reach 1, but the neuron learned numbers up to 255/,
    "eval",
    trained(cropped(1)),
    cropped(255),
  );
});

const pair = (x, y) => join(folderOf({ "X.npy": x, "y.npy": y }), "X.npy");
const columnWise = (grid) => grid[0].flatMap((_, col) => grid.map((row) => row[col]));
const texts = npy("<U9", [40], labels);

test("NPY of every usual type, order and version gives the CSV's neuron", () => {
  for (const type of ["<f2", "<f4", "<f8", ">f4", ">f8"]) {
    assertSameNeuron(trained(pair(npy(type, [40, 4], rows.flat()), texts)), model);
  }
  const fortran = npy("<f4", [40, 4], columnWise(rows), { fortran: true, version: 2 });
  assertSameNeuron(trained(pair(fortran, npy("|S16", [40, 1], labels))), model);
  assertSameNeuron(trained(pair(gzipSync(fortran), texts)), model);
  const squares = columnWise(rows.map(([a, b, c, d]) => [a, c, b, d]));
  assertSameNeuron(trained(pair(npy("<f8", [40, 2, 2], squares, { fortran: true }), texts)), model);

  for (const [types, change] of [
    [["|i1", "<i2", ">i2", "<i4", "<i8"], (x) => 8 * x],
    [["|u1", "<u2", ">u4", "<u8"], (x) => 8 * x + 200],
    [["|b1"], (x) => Number(x > 0)],
  ]) {
    const changed = rows.map((row) => row.map(change));
    const expected = trained(saved("t.csv", csv(changed.map((row, i) => [...row, labels[i]]))));
    for (const type of types) {
      assertSameNeuron(trained(pair(npy(type, [40, 4], changed.flat()), texts)), expected);
    }
  }
});

test("NPY labels may be whole numbers, floats, one-hot rows or a column", () => {
  const x = npy("<f4", [40, 4], rows.flat());
  const hot = numbered.flatMap((label) => [0, 1, 2].map((each) => Number(each === label)));
  for (const y of [
    npy("<i8", [40], numbered),
    npy("<f8", [40], numbered),
    npy("<f4", [40, 3], hot),
  ]) {
    assertSameNeuron(trained(pair(x, y)), numberedModel);
  }
  const joined = npy(
    "<f4",
    [40, 5],
    rows.flatMap((row, i) => [...row, numbered[i]]),
  );
  assertSameNeuron(trained(saved("all.npy", joined), "--label-column", "last"), numberedModel);
  const [answer] = json("predict", model, saved("one.npy", npy("<f4", [4], rows[0])));
  assert.equal(answer.label, labels[0]);
});

test("a bad NPY file is refused with the cause", () => {
  const x = npy("<f4", [40, 4], rows.flat());
  for (const [cause, file] of [
    [
      /X.npy: row 2 holds infinity/,
      pair(npy("<f4", [40, 4], rows.flat().with(9, Infinity)), texts),
    ],
    [/X.npy: row 2 holds .* larger/, pair(npy("<f8", [40, 4], rows.flat().with(9, 1e300)), texts)],
    [/X.npy: is cut short/, pair(x.subarray(0, -1), texts)],
    [/promises 1000000000000 rows/, pair(npy("<f4", [1e12, 4], [1]), texts)],
    [/longer than the limit/, pair(npy("<f4", [40, 1e9, 1e9], [1]), texts)],
    [/Python objects/, pair(npy("|O", [40, 4], []), texts)],
    [/type that cannot be read/, pair(npy("<c8", [40, 4], []), texts)],
    [/header is damaged/, pair(npy("<f4", [-1, 4], []), texts)],
    [/holds text, expected numbers/, pair(texts, x)],
    [/has 40 rows, but .* has 39 labels/, pair(x, npy("<i8", [39], numbered.slice(1)))],
    [
      /y.npy: row 3: the label 0.5 is not a whole/,
      pair(x, npy("<f8", [40], numbered.with(3, 0.5))),
    ],
    [/y.npy: row 0 is neither one label nor a one-hot row/, pair(x, x)],
  ]) {
    refused(cause, "train", file, "--out", unused());
  }
  const gappy = pair(npy("<f4", [40, 4], rows.flat().with(9, NaN)), texts);
  refused(/X.npy: row 2 holds NaN/, "train", gappy, "--out", unused(), "--input", "features");
  assert.equal(json("eval", trained(gappy), gappy).accuracy, 1);
});

test("a file stored by columns is read across blocks", () => {
  // Over the reader's 32 MB, and so in two blocks. Only the first and last columns tell.
  const [count, width] = [4100, 1000];
  const y = Array.from({ length: count }, (_, i) => Number(i % 7 < 3));
  const values = new Float64Array(count * width);
  for (const [i, label] of y.entries()) values[label * (width - 1) * count + i] = -1;
  const header = npy("<f8", [count, width], [], { fortran: true });
  const file = pair(Buffer.concat([header, Buffer.from(values.buffer)]), npy("|u1", [count], y));
  assert.equal(json("eval", trained(file, "--directions", 1), file).accuracy, 1);
});

for (const [name, width, change] of [
  ["two columns", 2, (row) => row],
  ["unequal scales", 4, (row, next) => [...row.map((x) => x / 1000), 1e5 * next()]],
  ["a large offset", 3, (row) => row.map((x) => x + 1e5)],
  ["an embedding's length", 384, (row, next) => row.map((x) => x / 200 + (next() - 0.5) / 5)],
]) {
  test(`features with ${name} are learned, on one page`, () => {
    const file = (seed) => {
      const [data, next] = [blobs(1500, width, { seed, names }), uniform(seed + 9)];
      return saved("f.csv", csv(data.rows.map((row, i) => [...change(row, next), data.labels[i]])));
    };
    for (const options of [[], ["--input", "features"]]) {
      const neuron = trained(file(1), ...options);
      const { accuracy } = json("eval", neuron, file(2));
      assert.ok(accuracy > 0.97, `${accuracy}`);
      assert.equal(json("inspect", neuron).pages, 1);
    }
  });
}

test("a file larger than the buffer streams through it, every row once", () => {
  const data = idxPair(mnist("train", 2000));
  const streamed = trained(data, "--buffer", 1);
  const { contents } = json("inspect", streamed);
  assert.deepEqual(
    contents.map(({ examples }) => examples),
    [2000],
  );
  assert.ok(json("eval", streamed, data).accuracy > 0.99);
  assert.throws(() => assertSameFile(streamed, trained(data, "--in-order")), /differ/);
  assertSameFile(trained(data, "--buffer", 1, "--in-order"), trained(data, "--in-order"));
});
