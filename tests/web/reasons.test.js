// "Why this answer" against the pad.
import assert from "node:assert/strict";
import { test } from "node:test";
import { digitFromStrokes, Neuron } from "atlas-neuron";
import { SCRIBBLE, SYMBOLS } from "../../e2e/drawings.ts";
import { amend, learnLessons } from "../../web/src/pad-lessons/rebuild.ts";
import { readingOf, reasonsFor } from "../../web/src/reading/reasons.ts";
import { SAMPLES } from "../../web/src/reading/samples.ts";
import { totalOf } from "../../web/src/reconstruction/standing.ts";
import { mnist } from "../support/mnist.js";

const pretrained = await Neuron.forDigits();
const images = await Promise.all([...SAMPLES, SCRIBBLE, SYMBOLS.heart].map(digitFromStrokes));

async function withALesson() {
  const neuron = amend(pretrained, []);
  await learnLessons(neuron, [{ label: "heart", image: images.at(-1) }]);
  return neuron;
}

async function opened(options) {
  const neuron = await Neuron.create({ inputSize: 784, ...options });
  neuron.learn(...mnist("t10k").rows(0, 1024));
  neuron.flush();
  return amend(neuron, []);
}

const neurons = {
  "the pretrained neuron": () => amend(pretrained, []),
  "one with a lesson": withALesson,
  "a file of the article's preset": () => opened({ preset: "paper" }),
  "a file that follows": () => opened({ follow: true }),
};

for (const [name, make] of Object.entries(neurons)) {
  test(`every figure is the pad's, for all samples and classes: ${name}`, async () => {
    const neuron = await make();
    for (const [sample, image] of images.entries()) {
      const { ranking, label } = readingOf(neuron, image).answer;
      const reasons = reasonsFor(neuron, image);
      const byScore = ranking.toSorted((a, b) => b.score - a.score).map((it) => it.label);
      const labelsOf = (classes) => classes.map((it) => it.label);
      assert.equal(reasons.answer, label);
      assert.deepEqual(labelsOf(reasons.explanations), byScore.slice(0, 2));
      assert.deepEqual(
        reasons.contenders.map(({ nearest, ...ranked }) => ranked),
        ranking.slice(0, 4),
      );

      for (const ranked of ranking) {
        const [why] = reasonsFor(neuron, image, [ranked.label, label]).explanations;
        const same = (one, other) =>
          assert.ok(Math.abs(one - other) < 1e-3, `${sample}, ${ranked.label}: ${one}, ${other}`);
        const { chart, landmark, hull } = why.terms;
        same(chart.score, ranked.chart.score);
        same(landmark.score + (hull?.score ?? 0), ranked.landmark.score);
        same(totalOf(why), ranked.score);
        same(why.unexplained.at(-1), ranked.chart.distance);
        assert.deepEqual([why.page, why.landmark.page], [ranked.chart.page, ranked.landmark.page]);
      }
    }
  });
}
