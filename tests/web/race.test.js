import assert from "node:assert/strict";
import { test } from "node:test";
import { Neuron } from "atlas-neuron";
import { summarisePage } from "../../web/src/bridge/page-summary.ts";
import { EMPTY, withBatch } from "../../web/src/race/history.ts";
import { lengthOf } from "../../web/src/race/plan.ts";
import { tellBatch, tellImages, tellSwap } from "../../web/src/race/sentences.ts";
import { mnist } from "../support/mnist.js";

globalThis.HAS_FASHION = true; // Vite defines it.
const { carryOver, defaultPlan, limitsOf, readQuery, writeQuery } = await import(
  "../../web/src/race/setup.ts"
);

const pagesOf = (...worlds) => worlds.map((world) => ({ world }));

test("a return or a fork is called right only if it is", () => {
  const pages = pagesOf(0, 1, 2, 1);
  const tell = (event, world, page) => tellBatch({ event, world, page }, pages);
  assert.equal(tell("returned", 1, 1), "A known world: the neuron is back on page 2.");
  assert.equal(tell("forked", 2, 2), "A new world: the neuron forked page 3.");
  assert.match(tell("returned", 1, 2), /mistaken: it learns world 2 on world 3’s page 3/);
  assert.match(tell("returned", 4, 0), /mistaken: it learns world 5 on world 1’s page 1/);
  assert.match(tell("learned", 4, 0), /mistaken/);
  assert.match(tell("forked", 1, 3), /mistaken: it forked page 4, but world 2 has page 2/);
});

test("so is a turn to another meaning", () => {
  const tell = (event, world, page) => {
    const batch = { event, world, page };
    return tellSwap(batch, [batch], pagesOf(0, 1, 0));
  };
  assert.match(tell("forked", 1, 1), /^A new meaning/);
  assert.match(tell("returned", 0, 0), /^A known meaning/);
  assert.match(tell("returned", 0, 1), /mistaken/);
  assert.match(tell("forked", 0, 2), /mistaken/);
});

test("the pages' counts and the sentence under them add up to the images shown", async () => {
  const digits = mnist("t10k");
  const inverted = ([images, labels]) => [images.map((ink) => 1 - ink), labels];
  const swapped = ([images, labels]) => [
    images,
    Array.from(labels, (it) => ({ 3: 7, 7: 3 })[it] ?? it),
  ];
  for (const [options, size, change, says] of [
    [{}, 100, inverted, /held back/],
    [{ preset: "paper" }, 64, inverted, /thrown away/],
    [{ follow: true }, 32, swapped, /count twice/],
  ]) {
    const neuron = await Neuron.create({
      inputSize: 784,
      landmarks: 32,
      directions: 8,
      ...options,
    });
    let history = EMPTY;
    for (let batch = 0; batch < 30; batch++) {
      const rows = digits.rows(batch * size, size);
      const step = neuron.learn(...(batch < 24 ? rows : change(rows)));
      const pages = new Map(neuron.describe().map((_, i) => [i, summarisePage(neuron, i)]));
      history = withBatch(history, 0, { step, pages, waiting: neuron.waiting });
    }
    const sentence = tellImages(history, size).replaceAll(",", "");
    const figure = (words) => Number(sentence.match(`(\\d+) ${words}`)?.[1] ?? 0);
    const onPages = history.pages.reduce((sum, page) => sum + page.examples, 0);
    assert.match(sentence, says);
    assert.deepEqual(
      [figure("on pages"), onPages + figure("held") + figure("thrown") - figure("count twice")],
      [onPages, 30 * size],
    );
  }
});

test("a visitor's plan outlasts a change of settings, as far as it fits", () => {
  const changed = (query, changes) => {
    const { setup, plan } = readQuery(query);
    const next = { ...setup, ...changes };
    const link = writeQuery({ setup: next, plan: carryOver(plan, setup, next) });
    assert.equal(writeQuery(readQuery(link)), link);
    return link;
  };
  assert.equal(changed("plan=1x6-2x6-1x3", { seed: 2 }), "seed=2&plan=1x6-2x6-1x3");
  assert.equal(changed("plan=1x6-2x6-1x3", { preset: "paper" }), "preset=paper&plan=1x12-2x12-1x6");
  assert.equal(changed("preset=paper&plan=1x1-2x3", { preset: "plus" }), "plan=1x1-2x2");
  assert.equal(
    changed("plan=1x50-2x1-3x1-4x1-5x1-6x1-1x9", { stream: "split" }),
    "stream=split&plan=1x40-2x1-3x1-4x1-5x1",
  );
  assert.equal(changed("", { stream: "split" }), "stream=split");
  assert.equal(changed("plan=1x6-2x6-3x6", { stream: "swapped" }), "stream=swapped");
});

test("the whole default race is paced to ten seconds", () => {
  const { setup } = readQuery("");
  const { batchSize, imagesPerSecond } = limitsOf(setup);
  assert.ok((lengthOf(defaultPlan(setup)) * batchSize) / imagesPerSecond <= 10);
});
