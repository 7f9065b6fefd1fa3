// Text in JavaScript. tests/python/test_items.py holds its answers to the other interfaces'.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Embedder, Neuron } from "../../dist/index.js";
import { NeuronWorker } from "../../dist/worker.js";

const texts = ["Where is my parcel?", "I was charged twice"];
const labels = ["shipping", "billing"];

test("calls run in their order, and the file opens with no option", async () => {
  const neuron = await Neuron.create({ input: "text" });
  neuron.learn(texts, labels);
  neuron.addClasses(["lost_password"]);
  const questions = ["my package is late", "I cannot log in"];
  assert.deepEqual(await neuron.classify(questions), ["shipping", "lost_password"]);
  assert.equal(neuron.embedder, "english");
  for (const twin of [neuron.clone(), await Neuron.load(neuron.save())]) {
    assert.deepEqual(await twin.predict(questions), await neuron.predict(questions));
  }
});

test("rows stand for their texts", async () => {
  const { rows } = await (await Embedder.open("english")).embed(texts);
  const [ofRows, ofTexts] = await Promise.all(
    [rows, texts].map(async (lesson) => {
      const neuron = await Neuron.create({ embedder: "english" });
      await neuron.learn(lesson, labels);
      return neuron.save();
    }),
  );
  assert.deepEqual(ofRows, ofTexts);
});

test("a worker renames, takes back, picks, and marks what it cannot read", async () => {
  const worker = await NeuronWorker.create({ input: "text", embedder: "english" });
  assert.equal((await worker.pick([...texts, "", texts[0]], 4)).length, 2);
  const { notes } = await worker.learn([...texts, "", "hello"], [...labels, "weather", "typo"]);
  assert.deepEqual(notes, ["row 2: the text is empty"]);
  await worker.unlearn("hello", ["typo"]);
  await worker.renameLabel("weather", "music");
  const answers = await worker.predict(["play some jazz", null, "Wo bleibt mein Paket?"]);
  assert.deepEqual(
    answers.map(({ flaw }) => flaw),
    [undefined, "the text is empty", "not English"],
  );
  assert.deepEqual([answers[0].label, answers[1].label, answers[2].familiar], ["music", "", false]);
  assert.deepEqual((await worker.state()).labels, [...labels, "music"]);
  worker.dispose();
});

test("a failed call changes nothing", async () => {
  const neuron = await Neuron.create({ input: "text" });
  const before = neuron.save();
  await assert.rejects(neuron.learn(texts, ["shipping"]), /one label/);
  await assert.rejects(neuron.learn([7], ["shipping"]), /text 0 must be text/);
  await assert.rejects(neuron.addClasses(["refund", "B2"]), /"B2" has no words/);
  assert.deepEqual(neuron.save(), before);
  await assert.rejects(Neuron.create({ input: "images", embedder: "english" }), /is for text/);
  await assert.rejects(Neuron.create({ input: "text", embedder: "glove" }), /one of english/);
});
