// The teaching page's edits, its review, and how it reads tables and names folders.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Neuron } from "atlas-neuron";
import { safeNames, sharedDepth } from "../../web/src/teach/files/paths.ts";
import { sentencesInFile } from "../../web/src/teach/files/sentences.ts";
import { review } from "../../web/src/teach/learning/review.ts";
import * as edits from "../../web/src/teach/project/edits.ts";
import { examplesWithinReach, newProject } from "../../web/src/teach/project/project.ts";
import { uniform } from "../api/files.js";

const classesOf = (project) => project.history.present.classes;

test("any edits, even on what is gone, keep each example in one class, and all undo", () => {
  const next = uniform(1);
  const pick = (count) => Math.floor(count * next());
  const some = () => [...new Set([pick(30), pick(30), pick(30)])];
  const changes = [
    (id) => edits.add([{ id, name: `class ${pick(6)}`, examples: some() }], pick(2)),
    (id) => edits.renameClass(id, `class ${pick(6)}`),
    (id) => edits.joinClasses(id, pick(6)),
    (id) => edits.moveExamples(some(), id),
    () => edits.deleteExamples(some()),
    (id) => edits.removeClass(id),
  ];
  for (let round = 0; round < 50; round++) {
    let project = newProject("photos", "test");
    for (let step = 0; step < 60; step++) {
      project = changes[next() < 0.4 ? 0 : pick(6)](pick(6))(project);
      for (const key of ["id", "name", "examples"]) {
        const all = classesOf(project).flatMap((it) => it[key]);
        assert.equal(new Set(all).size, all.length, key);
      }
    }
    const [end, steps] = [classesOf(project), project.history.past.length];
    for (let step = 0; step < steps; step++) project = edits.undoStep(project);
    assert.deepEqual(classesOf(project), []);
    assert.ok(
      end.flatMap(({ examples }) => examples).every((id) => examplesWithinReach(project).has(id)),
    );
    for (let step = 0; step < steps; step++) project = edits.redoStep(project);
    assert.deepEqual(classesOf(project), end);
  }
});

test("a recording is one step", () => {
  const frame = (project, id) => edits.add([{ id: 1, name: "cat", examples: [id] }], 7)(project);
  const { history } = [10, 11, 12].reduce(frame, newProject("photos", "test"));
  assert.deepEqual(
    history.past.map(({ what }) => what),
    ["Added 3 photos to “cat”."],
  );
});

const noise = uniform(2);
const vector = () => Array.from({ length: 96 }, () => noise() - 0.5);
const near = (centre, spread) => Float32Array.from(vector(), (x, i) => centre[i] + spread * x);
const blank = await Neuron.create({ input: "embeddings", inputSize: 96 });
let lastId = 0;
const samples = (count, owner, centre, spread, burst) =>
  Array.from({ length: count }, () => ({
    id: ++lastId,
    owner,
    burst: burst ?? lastId,
    row: near(centre, spread),
  }));

test("frames of one burst cannot vouch for each other", async () => {
  // Each burst shows something else, so nothing can be learned about the next one.
  const bursts = Array.from({ length: 20 }, (_, i) =>
    samples(6, Math.floor(i / 5), vector(), 0.05, -1 - i),
  );
  const all = [...bursts.flat(), ...samples(6, 9, vector(), 0.05, -99)];
  const { scores } = await review(blank, all);
  assert.deepEqual([...scores.keys()].sort(), [0, 1, 2, 3]);
  assert.ok([...scores.values()].reduce((sum, { right }) => sum + right, 0) < 60);
});

test("a review finds the two classes that are one, and the stray example", async () => {
  const [same, third, fourth] = [vector(), vector(), vector()];
  const stray = samples(1, 3, fourth, 0.5);
  const all = [
    ...samples(15, 1, same, 0.5),
    ...samples(15, 2, same, 0.5),
    ...samples(15, 3, third, 0.5),
    ...stray,
    ...samples(15, 4, fourth, 0.5),
  ];
  const { alike, suspects, scores } = await review(blank, all);
  assert.deepEqual(
    alike.map(({ pair }) => pair),
    [[1, 2]],
  );
  assert.deepEqual([suspects[0].id, suspects[0].answer], [stray[0].id, 4]);
  assert.deepEqual(scores.get(3), { right: 15, tested: 16 });
});

const read = (contents, name = "a.csv") => sentencesInFile(name, new Blob([contents]));

test("a table gives the same sentences however it was saved", async () => {
  const expected = [
    { text: "Rain, or sun?", label: "météo" },
    { text: "Is it cold", label: "météo" },
    { text: "Wake me", label: "1" },
    { text: "Set an alarm", label: "1" },
  ];
  const lines = (row) => expected.map(({ text, label }) => row(text, label)).join("\n");
  for (const csv of [
    `text,label\n${lines((text, label) => `"${text}",${label}`)}`,
    `\uFEFFIntent;Sentence\n${lines((text, label) => `${label};${text}`)}\n;\n`.replaceAll(
      "\n",
      "\r\n",
    ),
    `id\ttext\tlabel\n${lines((text, label) => `7\t ${text} \t${label.normalize("NFD")}`)}`,
    `Frage,Thema\n${lines((text, label) => `"${text.replace(" ", "\n")}",${label}`)}`,
    `text;label\r\n${lines((text, label) => `${text};${label}`)}\r\n`,
    `My requests\n\ntext,label\n${lines((text, label) => `"${text}",${label}`)}`,
    `Requests;\nMay 2026;\ntext;label\n${lines((text, label) => `${text};${label}`)}`,
    `sep=;\ntext;label\n${lines((text, label) => `${text};${label}`)}`,
    lines((text, label) => `${label},"${text}"`),
  ]) {
    assert.deepEqual(await read(csv), expected, csv);
  }
  assert.deepEqual(await read("one, two\r\n\r\nthree", "a.txt"), [
    { text: "one, two" },
    { text: "three" },
  ]);
});

test("a table that could be misread is refused with its cause", async () => {
  for (const [csv, cause] of [
    [Buffer.from("text,label\nCafé,a", "latin1"), /not UTF-8/],
    [Buffer.from("\uFEFFtext,label\nx,a", "utf16le"), /not UTF-8/],
    ['text,label\n"open,a\nnext,b', /quotation mark/],
    ["text,label\nRain, or sun?,weather", /row 2 has more cells/],
    ["a,b,c\nd,e,f", /must name the columns/],
    ["a,b\nc,d", /must name the columns/],
    [`text\n${"x\n".repeat(10_001)}`, /over 10,000 rows/],
    [`text\n${"x".repeat(5001)}`, /longer than 5,000/],
  ]) {
    await assert.rejects(read(csv), cause);
  }
});

test("folders get names that every system takes, and classes lie below what all share", () => {
  assert.deepEqual(safeNames(["a/b", "A:B", "..", "nul", "猫"]), [
    "a_b",
    "A_B (2)",
    "__",
    "_nul",
    "猫",
  ]);
  assert.equal(sharedDepth(["set/cat/1.jpg", "set/dog/1.jpg", "set/README"]), 1);
  assert.equal(sharedDepth(["cat/1.jpg", "dog/1.jpg"]), 0);
  assert.equal(sharedDepth(["set/cat/1.jpg", "set/cat/2.jpg"]), 1);
});
