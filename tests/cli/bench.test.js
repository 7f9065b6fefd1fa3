// `atlas bench` as a user runs it: a short version of each stream and method, on real MNIST.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

const atlas = resolve(import.meta.dirname, "../../build/native/atlas");
const mnist = process.env.ATLAS_MNIST;
assert.ok(mnist, "ATLAS_MNIST is not set: source scripts/toolchain.sh");
const folder = mkdtempSync(join(tmpdir(), "atlas-bench-"));
after(() => rmSync(folder, { recursive: true }));

function run(line, ...more) {
  const data = line.startsWith("custom") || more.includes("--data") ? [] : ["--data", mnist];
  return spawnSync(atlas, ["bench", ...line.split(" "), ...data, ...more], { encoding: "utf8" });
}

function output(line, ...more) {
  const { status, stdout, stderr } = run(line, ...more);
  assert.equal(status, 0, stderr);
  return stdout;
}

const bench = (line, ...more) => JSON.parse(output(line, "--threads", "1", "--json", ...more));

// Floors in per cent, a little under what was measured, and the pages that must come out.
const permuted = "permuted-mnist --worlds 2 --per-class 800";
const split = "split-mnist --per-class 400";
const floors = [
  [`${permuted} --method atlas`, 95.5, 2],
  [`${permuted} --method atlas-hand-set`, 95, 2],
  [`${permuted} --method atlas-plus`, 96.8, 2],
  [`${permuted} --method lookup --landmarks 16`, 91.4, 2],
  [`${permuted} --method forked-lda`, 86.4, 2],
  [`${split} --method forked-gaussians`, 95, 5],
  [`${split} --method lda`, 84, 0],
  [`${split} --method ridge`, 82, 0],
  [`${split} --method nearest`, 92.8, 0],
  [`${split} --method atlas`, 95.3, 5],
  [`${split} --method atlas-plus`, 96.4, 5],
  [`${split} --method joint`, 85, 0],
  [`${split} --method lwf`, 18.5, 0],
  [`${split} --method agem`, 20, 0],
  [`${split} --method er`, 76, 0],
  [`${split} --method der`, 68, 0],
  [`${split} --method derpp`, 73, 0],
  ["rotated-mnist --worlds 2 --per-class 800 --method atlas", 95.2, 2],
  ["recurring-mnist --worlds 2 --per-class 1500 --method atlas-plus", 97, 2],
  ["drifting-mnist --worlds 2 --per-class 800 --method atlas-plus", 95.2],
  ["blurred-mnist --worlds 2 --per-class 1500 --method atlas-plus", 97.1],
  ["noisy-mnist --worlds 2 --per-class 800 --method atlas-plus", 96.3, 2],
  ["unequal-mnist --worlds 2 --method atlas-plus", 93.8, 2],
];

for (const [line, floor, pages] of floors) {
  test(line, () => {
    const result = bench(line);
    assert.ok(100 * result.accuracy >= floor, `${result.accuracy} is under ${floor}%`);
    if (pages !== undefined) assert.equal(result.pages, pages);
  });
}

test("online EWC and SI forget less than SGD at the same rate", () => {
  const stream = "permuted-mnist --worlds 4 --per-class 400 --batch 16 --rate 0.1 --matrix 500";
  const sgd = bench(`${stream} --method sgd`);
  assert.ok(sgd.accuracy > 0.83 && sgd.forgetting > 0.04, JSON.stringify(sgd));
  assert.deepEqual(
    sgd.runs[0].matrix.map((row) => row.length),
    [1, 2, 3, 4],
  );
  for (const method of ["oewc --alpha 9", "si --alpha 2"]) {
    const { accuracy, forgetting } = bench(`${stream} --method ${method}`);
    assert.ok(accuracy > sgd.accuracy + 0.02, `${method}: ${accuracy}`);
    assert.ok(forgetting < sgd.forgetting - 0.02, `${method}: ${forgetting}`);
  }
});

test("the neuron reports its forks, weights, calibration and shortcuts", () => {
  const result = bench(`${permuted} --method atlas --trace 4 --curve 400 --check-shortcuts 1000`);
  assert.equal(result.floats, 2 * 460_960);
  assert.ok(result.bytes > 4 * result.floats);
  assert.deepEqual([result.falseForks, result.missedForks, result.forkDelay], [0, 0, 3 * 128]);
  assert.ok(result.calibrationError > 0 && result.calibrationError < 0.1);
  assert.equal(result.shortcutsChecked, 1000);
  assert.ok(result.shortcutsChanged <= 1);
  const { trace, curve } = result.runs[0];
  assert.deepEqual(trace.page, [0, 0, 0, 0, 1, 1, 1, 1]);
  assert.equal(new Set(trace.chart).size, 8);
  assert.ok(curve.length === 2 && curve.every((accuracy) => accuracy > 0.9));
});

test("--pages gives, withholds and merges the worlds", () => {
  const stream = "split-mnist --per-class 100 --method atlas --pages";
  const [given, known, single, merged] = ["given", "known", "single", "merged"].map((pages) =>
    bench(`${stream} ${pages}`),
  );
  assert.deepEqual([given.pages, known.pages, single.pages, merged.pages], [5, 5, 1, 5]);
  assert.ok(known.accuracy > given.accuracy + 0.03, "two classes are easier than ten");
  assert.ok(Math.abs(merged.accuracy - given.accuracy) < 0.02);
});

test("seeds, threads and the three formats agree", () => {
  const line = "permuted-mnist --worlds 1 --per-class 50 --method atlas";
  const both = bench(`${line} --seeds 2`);
  const [first, second] = both.runs.map((each) => each.accuracy);
  assert.notEqual(first, second);
  assert.ok(Math.abs(both.accuracy - (first + second) / 2) < 1e-6);
  assert.ok(Math.abs(both.std - Math.abs(first - second) / Math.SQRT2) < 1e-6);
  const [header, values] = output(`${line} --first-seed 1 --threads 2 --csv`).split("\n");
  assert.match(header, /^benchmark,method,seed,accuracy,/);
  assert.ok(values.startsWith(`permuted-mnist,atlas,1,${second},`), values);
  assert.match(output(line), new RegExp(`Accuracy +${(100 * first).toFixed(2)}%`));
});

test("an exported stream gives the same result as a custom one", () => {
  const stream = "rotated-mnist --worlds 2 --per-class 100";
  const tasks = join(folder, "tasks");
  output(stream, "--export", tasks);
  const files = (part) =>
    readdirSync(tasks)
      .filter((name) => name.includes(`${part}-images`))
      .map((name) => join(tasks, name));
  const custom = "custom --tuning rotated --in-order --method er";
  const ours = bench(custom, "--train", ...files("train"), "--test", ...files("test"));
  assert.deepEqual(
    ours.runs[0].taskAccuracies,
    bench(`${stream} --method er`).runs[0].taskAccuracies,
  );
  assert.equal(bench(`${custom} --validation`, "--train", ...files("train")).tasks, 2);
});

/** A data folder whose files link to these of MNIST. */
function dataFolder(name, links) {
  const path = join(folder, name);
  mkdirSync(path);
  for (const [link, target] of Object.entries(links)) {
    for (const kind of ["images-idx3-ubyte", "labels-idx1-ubyte"]) {
      symlinkSync(resolve(mnist, `${target}-${kind}`), join(path, `${link}-${kind}`));
    }
  }
  return path;
}

test("--validation never opens the test files", () => {
  const line = "split-mnist --method sgd --per-class 10";
  const data = dataFolder("training-only", { train: "train" });
  assert.equal(bench(`${line} --validation`, "--data", data).validation, true);
  assert.match(run(line, "--data", data).stderr, /t10k-images-idx3-ubyte: not found/);
});

test("bad input gives one line that says what was expected", () => {
  const swapped = dataFolder("swapped", { train: "t10k", t10k: "train" });
  const digits = join(mnist, "t10k-images-idx3-ubyte");
  const dot = join(folder, "dot-images-idx3-ubyte");
  writeFileSync(dot, Uint8Array.of(0, 0, 8, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 255));
  writeFileSync(join(folder, "dot-labels-idx1-ubyte"), Uint8Array.of(0, 0, 8, 1, 0, 0, 0, 1, 7));
  const cases = [
    [/unknown benchmark 'mnist'.*permuted-mnist/, "mnist --method sgd"],
    [/unknown method 'adam'.*derpp/, "split-mnist --method adam"],
    [/--method is missing.*atlas/, "split-mnist"],
    [/buffer does not apply to atlas.*landmarks/, "split-mnist --method atlas --buffer 5"],
    [/buffer must be a whole number from 0, not "1.5"/, "split-mnist --method er --buffer 1.5"],
    [/buffer must be from 1 to \d+, not 0/, "split-mnist --method er --buffer 0"],
    [/landmarks must be from 1/, "split-mnist --method lookup --landmarks 0"],
    [/pages must be one of found/, "split-mnist --method atlas --pages some"],
    [/lwf .*expected a split stream/, "permuted-mnist --method lwf"],
    [/do not split evenly into 3/, "split-mnist --method sgd --worlds 3"],
    [/--worlds.*range/, "split-mnist --method sgd --worlds 0"],
    [/do not apply to joint/, "split-mnist --method joint --matrix"],
    [/--check-shortcuts does not apply to er/, "split-mnist --method er --check-shortcuts"],
    [/--train does not apply to split-mnist/, "split-mnist --method er --train x"],
    [/ubyte: not found.*rois-codh\/kmnist/, "split-kmnist --method er", "--data", folder],
    [/holds 10000 images.*expected 60000/, "split-mnist --method er", "--data", swapped],
    [/--test names 0 files for 1/, "custom --method er --train", digits],
    [/have 1 pixels, expected 784/, "custom --method er --train", digits, "--test", dot],
    [/dot-images.*: Not a directory/, "split-mnist", "--export", join(dot, "below")],
  ];
  for (const [message, line, ...more] of cases) {
    const { status, stdout, stderr } = run(line, ...more);
    assert.ok(status === 1 || status === 2, `${line}: ${status}`);
    assert.equal(stdout, "");
    assert.match(stderr, /^[^\n]+\n$/);
    assert.match(stderr, message);
  }
});
