// review, precision and pick in the command and in JavaScript, and what eval and predict add.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Neuron } from "atlas-neuron";
import { NeuronWorker } from "atlas-neuron/worker";
import sharp from "sharp";
import {
  atlas,
  csv,
  json,
  npy,
  refused,
  saved,
  trained,
  uniform,
  unused,
} from "../support/files.js";

/** Two kinds of fruit whose weights overlap. */
function fruit(count, seed) {
  const next = uniform(seed);
  const labels = Array.from({ length: count }, () => (next() < 0.5 ? "apple" : "kiwi"));
  const rows = labels.map((label) => ({
    grams: Math.round((label === "apple" ? 130 : 60) + 50 * (next() + next())),
    farm: next() < 0.5 ? "north" : "south",
    width: Math.round(1000 * next()) / 100,
  }));
  return { rows, labels };
}

function fileOf({ rows, labels }, ...more) {
  const lines = rows.map((row, i) => [i + 1, ...Object.values(row), labels[i]]);
  return saved("fruit.csv", csv([["id", "grams", "farm", "width", "label"], ...lines, ...more]));
}

const examples = fruit(400, 1);
const later = fruit(300, 2);
const model = trained(fileOf(examples), "--precision", 0.95);

test("the command and JavaScript review alike, and a second import changes nothing", async () => {
  const spoiled = { rows: [...examples.rows, { grams: 215, farm: "north", width: 1 }] };
  spoiled.labels = [...examples.labels, "kiwi"];
  const file = fileOf(spoiled);
  const once = json("review", file, "--keep-column", "id");
  assert.ok(once.interval[0] < once.accuracy && once.accuracy < once.interval[1]);
  assert.deepEqual([once.suspects[0].row, once.suspects[0].kept], [400, { id: "401" }]);
  assert.deepEqual(once.confused[0].labels.sort(), ["apple", "kiwi"]);
  assert.equal(once.confused[0].confused, once.count - once.correct);
  const twice = json("review", file, file, "--keep-column", "id");
  for (const suspect of twice.suspects) assert.equal(suspect.copies.splice(0).length, 1);
  assert.deepEqual(twice, once);
  assert.match(atlas("review", file), /Real traffic may differ.*May be mislabelled.*row 400/s);
  assert.equal(json("review", file, "--group-column", "farm").count, 401);

  const worker = await NeuronWorker.create({ input: "table" });
  const review = await worker.review(spoiled.rows, spoiled.labels);
  assert.ok(Math.abs(review.accuracy - once.accuracy) < 0.02);
  assert.equal(review.suspects[0].row, 400);
  const grouped = await worker.review(spoiled.rows, spoiled.labels, { groups: spoiled.labels });
  assert.deepEqual([grouped.accuracy, grouped.untested], [null, 401]);
  await assert.rejects(worker.review(later.rows, later.labels, { confirmed: [300] }), /row 300/);
  assert.deepEqual((await worker.state()).labels, []);
  worker.dispose();
});

test("sure is the same in the command and in JavaScript, and eval measures it", async () => {
  const file = fileOf(later);
  const answers = json("predict", model, file);
  const sure = answers.filter((answer) => answer.sure);
  const precision =
    sure.filter(({ row, label }) => label === later.labels[row]).length / sure.length;
  assert.ok(sure.length > 100 && precision > 0.95, `${sure.length} at ${precision}`);
  const expected = { count: sure.length, coverage: sure.length / 300, precision };
  assert.deepEqual(json("eval", model, file).sure, expected);

  const neuron = await Neuron.load(readFileSync(model));
  assert.equal(neuron.precision, 0.95);
  assert.equal(neuron.sureLimit, json("inspect", model).sureLimit);
  const differing = neuron.predict(later.rows).filter((it, row) => it.sure !== answers[row].sure);
  assert.ok(differing.length <= 2);
  assert.throws(() => Object.assign(neuron, { precision: 95 }), /precision must be/);
  neuron.precision = 0;
  assert.equal(neuron.sureLimit, null);
  assert.ok(!("sure" in json("predict", trained(file), file)[0]));
});

test("pick works with no neuron, and then goes to where the classes meet", async () => {
  const file = fileOf(later);
  assert.equal(json("pick", file, "--count", 7, "--label-column", "label").length, 7);
  const picked = json("pick", model, file, "--count", 10).map(({ row }) => later.rows[row].grams);
  assert.ok(picked.filter((grams) => grams >= 125 && grams <= 165).length >= 6, String(picked));
  assert.match(atlas("pick", model, file, "--csv", "--keep-column", "id"), /^id,file,row\n\d+,/);

  const neuron = await Neuron.create({ input: "table" });
  assert.equal(new Set(neuron.pick(later.rows, 7, { ignoreColumns: ["width"] })).size, 7);
  assert.deepEqual(neuron.columns, []);
  assert.throws(() => neuron.pick(later.rows, -1), /count must be/);
});

test("eval's figures agree with predict's answers, and it draws them", async () => {
  const file = fileOf(later, [301, 5000, "east", 90, "melon"]);
  const png = unused("scores.png");
  const scores = json("eval", model, file, "--png", png);
  const answers = json("predict", model, file, "--top", 2).slice(0, 300);
  const apple = ({ ranking }) => ranking.find(({ label }) => label === "apple").probability;
  const of = (label) => answers.filter(({ row }) => later.labels[row] === label).map(apple);
  const wins = of("apple").flatMap((a) => of("kiwi").map((k) => (1 + Math.sign(a - k)) / 2));
  assert.ok(Math.abs(scores.auc - wins.reduce((a, b) => a + b) / wins.length) < 1e-3);
  const [[right], ...others] = scores.confusion;
  assert.equal(scores.classes[0].precision, right / (right + others[0][0] + others[1][0]));
  assert.deepEqual([scores.unknown.count, scores.unknown.turnedAway], [1, 1]);
  assert.equal(scores.coverage.at(-1).precision, scores.accuracy);
  assert.ok(scores.coverage[0].precision > scores.accuracy && scores.calibration.error < 0.1);
  const { channels } = await sharp(png).stats();
  assert.ok(channels[0].mean < channels[2].mean, "the diagonal is blue");
  refused(/is not a PNG|PNG picture/, "eval", model, file, "--png", file);
});

test("predict copies columns, and gives every row a line", () => {
  const text = 'id,grams,farm,width,label\n,,,,\n007,200,north,1,\n"a,""b",,,,kiwi\n\n,,,,\n';
  const file = saved("new.csv", text);
  const keep = ["--keep-column", "id", "--keep-column", "label"];
  const lines = atlas("predict", model, file, "--csv", ...keep)
    .trimEnd()
    .split("\n");
  assert.equal(lines[0], "id,kept_label,file,row,label,probability,familiarity,familiar,sure");
  const starts = lines.slice(1).map((line) => line.split(file)[0]);
  assert.deepEqual(starts, [",,", "007,,", '"a,""b",kiwi,', ",,"]);
  assert.deepEqual(json("predict", model, file, ...keep)[2].kept, { id: 'a,"b', label: "kiwi" });
  refused(/no column.*serial/, "predict", model, file, "--keep-column", "serial");
  const numbers = trained(saved("n.csv", "1,2,a\n2,3,a\n8,9,b\n9,7,b\n"));
  const array = saved("n.npy", npy("<f4", [1, 2], [1, 2]));
  refused(/not a CSV file/, "predict", numbers, array, "--keep-column", "0");
});
