// Sentences beside live figures, at the extremes of those figures.
import assert from "node:assert/strict";
import { test } from "node:test";
import { generateFace, PerceptionMachine, runLock } from "atlas-neuron/locks";
import { conditions, hiddenShare, lockOutcome, verdict } from "../../web/src/locks/sentences.ts";
import { noteOn, scoreDigits } from "../../web/src/pad-lessons/digit-score.ts";
import { afterCorrection, lookAlikes } from "../../web/src/pad-lessons/look-alikes.ts";
import { whyNotTheClosest } from "../../web/src/reconstruction/standing.ts";
import { curveOf } from "../../web/src/reconstruction/steps.ts";
import { inWords, percentTick, withMinus } from "../../web/src/ui/format.ts";
import { spread } from "../../web/src/ui/spread.ts";

test("a renamed digit costs no accuracy, and a forgotten one is named", () => {
  const truths = [..."11117777999999"];
  const score = (labels, answers) => scoreDigits([...labels], truths, [...answers]);
  const plain = score("179", "11117771999999");
  assert.equal(plain.accuracy, 13 / 14);
  assert.equal(noteOn(plain), "");

  const renamed = score("1s9", "1111sss1999999");
  assert.equal(renamed.accuracy, plain.accuracy);
  assert.equal(noteOn(renamed), "Counting “s” as 7.");

  // The renamed 9 takes all the sevens, and does not stand for them too.
  const forgotten = score("1n", "1111nnnnnnnnnn");
  assert.equal(forgotten.accuracy, 10 / 14);
  assert.equal(
    noteOn(forgotten),
    "Counting “n” as 9. No class stands for 7: those count as wrong.",
  );

  // A symbol that takes a digit's images from its class is wrong.
  assert.equal(score("179I", "III17777999999").accuracy, 11 / 14);
});

test("a lesson that has not taken names its rival", () => {
  const [held, lost] = ["1", "I"].map((readAs) => ({ label: "1", readAs }));
  assert.equal(afterCorrection(held), "Learned as 1.");
  assert.equal(afterCorrection(lost), "Still read as “I”: that and “1” look alike.");
  assert.equal(lookAlikes([held]), undefined);
  assert.equal(
    lookAlikes([lost, held, lost]),
    "2 of these are still read as “I”: they look alike.",
  );
  assert.equal(inWords([..."abcdefghijkl"]), "a, b, c, d, e, f, g, h, i, j and 2 more");
});

test("the reconstruction names the answer when another chart ends closer", () => {
  const chart = (label, unexplained, landmark) => ({
    label,
    unexplained,
    reconstructions: [],
    leftovers: [],
    terms: { chart: { score: -unexplained.at(-1) }, landmark: { score: landmark } },
  });
  const pair = [chart("4", [5, 3], -1), chart("9", [6, 4, 2], -7)];
  assert.equal(
    whyNotTheClosest(pair, "4", 0),
    "The chart of “9” ends closer, yet the answer is “4”, thanks to its nearest landmark.",
  );
  assert.match(whyNotTheClosest(pair, "4", 2), /^Yet the answer is “4”/);
  assert.equal(whyNotTheClosest(pair, "9", 0), undefined);
  assert.match(whyNotTheClosest(pair, "1", 0), /^The answer is “1”/);
  // The shorter chart's curve goes on under its dot.
  assert.deepEqual(curveOf(pair[0], 2).at(-1), [2, 3]);
});

test("the locks' verdict follows the scores", () => {
  const say = (miou, copy, noAgreement = miou) =>
    verdict({ miou, controls: { copy: { miou: copy }, noAgreement: { miou: noAgreement } } });
  assert.match(say([0.6, 0.9], [0.3, 0.7]), /clearly beats copying.*next to nothing/);
  assert.match(say([0.6, 0.71], [0.3, 0.7]), /in places narrowly/);
  assert.match(say([0.2, 0.9], [0.3, 0.7]), /only on level 2\./);
  assert.match(say([0.2, 0.5], [0.3, 0.7]), /on no level/);
  assert.match(say([0.6, 0.5], [0, 0], [0.57, 0.52]), /adds up to 3.0 .* costs up to 2.0/);
  assert.equal(conditions(24, 1600, {}), "After 1,600 steps, on 24 unseen faces, as they are.");
  assert.match(
    conditions(24, 16, { rotate: 45, cover: 0.5, noise: 0.1 }),
    /turned by 45°, 25% covered and with 10% noise/,
  );
});

test("Cover names the share of the pixels that it hides", async () => {
  const face = await generateFace(1);
  const machine = await PerceptionMachine.create(face);
  for (const pixels of [2, 16, 24]) {
    const { seen, side } = machine.parse(face.picture, { cover: pixels / 32 });
    const grey = seen.filter((colour) => colour === 0.5).length / 3;
    assert.equal(hiddenShare(pixels / 32), percentTick(grey / side ** 2));
  }
});

test("parts are called locked only at their angle", async () => {
  const said = new Set();
  for (const target of [0, 15, 90, 165, 180]) {
    for (const start of ["anti-symmetric", "collapsed", "tri-fold"]) {
      const { angles } = await runLock({ start, target, iterations: 151 });
      for (const [now, parts] of angles.entries()) {
        const sentence = lockOutcome(angles.slice(0, now + 1), target, now === 150);
        const isThere = parts.every((angle) => Math.abs(angle - target) <= 3);
        assert.equal(sentence.startsWith("Locked"), isThere, `${sentence} ${parts} of ${target}`);
        said.add(sentence.split(" ")[0]);
      }
    }
  }
  assert.deepEqual([...said].sort(), ["Iteration", "Locked", "Not"]);
});

test("what rounds to zero has no sign", () => {
  assert.deepEqual(
    [-0.04, -0.06].map((value) => withMinus(value)),
    ["0.0", "−0.1"],
  );
});

test("curves' names keep their order and their distance, inside the plot", () => {
  assert.deepEqual(spread([12, 10, 50, 99, 98], 10, 100), [20, 10, 50, 100, 90]);
});
