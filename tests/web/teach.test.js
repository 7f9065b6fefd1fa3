// The teaching page's edits, its review, and how it reads tables and names folders.
import assert from "node:assert/strict";
import { test } from "node:test";
import { digitFromStrokes, Neuron } from "atlas-neuron";
import { doodleKinds, doodles } from "../../bench/digits/doodles.ts";
import { DIGITS, SYMBOLS, unsteadyHand } from "../../e2e/drawings.ts";
import { safeNames, sharedDepth } from "../../web/src/teach/files/paths.ts";
import { Embeddings } from "../../web/src/teach/learning/embeddings.ts";
import { blankNeuron, Learner } from "../../web/src/teach/learning/learner.ts";
import { review } from "../../web/src/teach/learning/review.ts";
import { ROUND, readingsOf, roundOf, teachForSurvey } from "../../web/src/teach/learning/survey.ts";
import * as edits from "../../web/src/teach/project/edits.ts";
import { examplesWithinReach, newProject } from "../../web/src/teach/project/project.ts";
import { uniform } from "../support/files.js";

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
      end
        .flatMap(({ examples }) => examples)
        .every((id) => examplesWithinReach(project.history).has(id)),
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
  stray[0].confirmed = true;
  assert.ok((await review(blank, all)).suspects.every(({ id }) => id !== stray[0].id));
});

test("a steady recording makes no suspects, of its frames or of the photos beside it", async () => {
  const [one, other] = [vector(), vector()];
  // The second class was recorded from a side that looks like the first.
  const recording = samples(20, 2, near(one, 0.5), 0.02, -1);
  for (const photos of [1, 8]) {
    const all = [...samples(8, 1, one, 0.5), ...recording, ...samples(photos, 2, other, 0.5)];
    assert.deepEqual(
      (await review(blank, all)).suspects.filter(({ owner }) => owner === 2),
      [],
    );
  }
});

test("a round checks plain answers until some are sure, and holds no item twice", async () => {
  const centres = [vector(), vector(), vector()];
  const pile = centres.flatMap((centre, owner) => samples(100, owner, centre, 2));
  const lessons = pile.filter((_, i) => i % 100 < 5);
  const survey = async (taught, precision) => {
    const neuron = await Neuron.create({ input: "embeddings", inputSize: 96, precision });
    await teachForSurvey(
      neuron,
      taught.map((it) => ({ ...it, label: String(it.owner) })),
    );
    const open = pile.filter((it) => !taught.includes(it));
    const readings = await readingsOf(neuron, open);
    return { readings, round: await roundOf(neuron, open) };
  };
  const isSure = ({ readings }) => [...readings.values()].some(({ sure }) => sure);
  const first = await survey(lessons, 0.95);
  const checks = first.round.slice(0, 10);
  assert.equal(new Set(first.round).size, ROUND);
  assert.ok(!isSure(first) && checks.every((id) => first.readings.get(id).probability >= 0.975));
  const later = await survey(
    [...lessons, ...pile.filter(({ id }) => first.round.includes(id))],
    0.95,
  );
  assert.ok(isSure(later));
  assert.ok(later.round.slice(0, 10).some((id) => !later.readings.get(id).sure));
});

test("from three drawings a class it turns away scribbles, and keeps true drawings", async () => {
  const hand = unsteadyHand(7);
  const draw = (shape, length) =>
    Promise.all(Array.from({ length }, () => digitFromStrokes(hand(shape))));
  const shapes = Object.entries({ ...DIGITS, ...SYMBOLS });
  const scribbles = await doodles(doodleKinds.scribbles, 38, 7);
  const [ofTrue, ofScribbles] = [[], []];
  while (shapes.length > 0) {
    const [trainingSet, known] = [new Map(), []];
    for (const [name, shape] of shapes.splice(0, 3)) {
      trainingSet.set(name, await draw(shape, 3));
      known.push(...(await draw(shape, 8)));
    }
    const learner = new Learner(await blankNeuron("drawings"));
    learner.neuron.familiarShare = newProject("drawings", "test").familiarShare;
    await learner.syncWith(trainingSet);
    ofTrue.push(...learner.neuron.predict(known));
    ofScribbles.push(...learner.neuron.predict(scribbles));
  }
  const kept = (answers) => answers.filter(({ familiar }) => familiar).length / answers.length;
  assert.ok(kept(ofTrue) >= 0.85, `${kept(ofTrue)}`);
  assert.ok(kept(ofScribbles) <= 0.25, `${kept(ofScribbles)}`);
});

test("a row of an earlier model is made again, and one of this model is not", async () => {
  const embed = async (texts) => ({
    rows: Float32Array.from(texts, ({ length }) => length),
    flaws: texts.map(() => undefined),
  });
  const embeddings = new Embeddings({ name: "english", size: 1, embed });
  const brought = (id, embedder) => ({
    id,
    content: "four",
    embedding: { embedder, row: Float32Array.of(9) },
  });
  await embeddings.receive([brought(1, "Xenova/all-MiniLM-L6-v2"), brought(2, "english")]);
  await embeddings.embedForAWhile([1, 2]);
  assert.deepEqual([...embeddings.joined([1, 2])], [4, 9]);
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
