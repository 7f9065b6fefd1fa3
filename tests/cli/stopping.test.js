// Nothing is lost to Ctrl-C, a full disk or bad data. tests/long/kills.js does the same for kills.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  assertSameFile,
  atlas,
  blobs,
  command,
  csv,
  folderOf,
  idxPair,
  json,
  mnist,
  refused,
  run,
  saved,
  trained,
  unused,
} from "../support/files.js";

const lesson = mnist("train", 2000);
const data = idxPair(mnist("t10k", 300));
const model = trained(data);
const copyOfModel = () => saved("model.atlas", readFileSync(model));
const text = csv(lesson.rows.map((row, i) => [lesson.labels[i], ...row])).repeat(2);

for (const [signal, status, options] of [
  ["SIGINT", 130, ["--seed", "3", "--batch", "50", "--landmarks", "40"]],
  ["SIGTERM", 143, ["--preset", "paper", "--new-page", "--bits", "8", "--in-order"]],
]) {
  test(`after ${signal}, the printed command gives the neuron of an unbroken run`, async () => {
    const all = [...options, "--buffer", "1", "--label-column", "first"];
    const out = join(folderOf({ "it's mine.atlas": readFileSync(model) }), "it's mine.atlas");
    // The pipe is never closed, so the signal comes in the middle of the second stage.
    const child = spawn(command, ["train", saved("a.csv", text), "-", "--out", out, ...all]);
    const stderr = child.stderr.toArray();
    await new Promise((written) => child.stdin.write(text, written));
    const again = setInterval(() => child.kill(signal), 20);
    assert.deepEqual(await once(child, "exit"), [status, null]);
    clearInterval(again);

    const [news, resumption] = (await stderr).join("").trimEnd().split("\n").slice(-2);
    assert.match(news, /stopped after [1-9]\d+ rows of -/);
    assertSameFile(out, model);
    assert.ok(existsSync(`${out}.partial`));
    execFileSync("sh", ["-c", resumption], { input: text, stdio: "pipe" });
    const file = saved("a.csv", text);
    assertSameFile(out, trained(file, file, ...all));
  });
}

const table = ({ rows, labels }) => csv(rows.map((row, i) => [...row, labels[i]]));
const words = { names: ["cat", "catalogue", "dog"] };

function examplesIn(file) {
  const { contents, waiting } = json("inspect", file);
  return contents.reduce((sum, page) => sum + page.examples, waiting);
}

/** A run that reads a pipe, once it has taken more of `input` than a pipe holds. */
async function reading(input, ...args) {
  const child = spawn(command, ["train", "-", ...args]);
  const ended = Promise.all([once(child, "exit"), child.stderr.toArray()]);
  await new Promise((written) => child.stdin.write(input, written));
  return { child, ended: ended.then(([[status], said]) => ({ status, stderr: said.join("") })) };
}

const many = table(blobs(50_000, 8, words));

for (const [kind, input, options] of [
  ["all in the shuffle buffer", many, []],
  ["most of them learned", many, ["--buffer", "1"]],
  ["and half a line", `${many}1,1,1,1,1,1,1,1,cat`, ["--in-order"]],
  ["gzipped without an end", gzipSync(many).subarray(0, -8), []],
]) {
  test(`Ctrl-C on an idle pipe keeps its 50,000 rows, ${kind}`, async () => {
    const out = unused();
    const { child, ended } = await reading(input, "--out", out, ...options);
    child.kill("SIGINT");
    const { status, stderr } = await ended;
    assert.equal(status, 130);
    assert.match(stderr, /stopped after 50000 rows of -/);
    assert.equal(examplesIn(`${out}.partial`), 50_000);
    execFileSync("sh", ["-c", stderr.trimEnd().split("\n").at(-1)], { input: many, stdio: "pipe" });
    assertSameFile(out, trained(saved("many.csv", many), ...options));
  });
}

test("of two runs on one neuron, the later is refused and the earlier keeps its lesson", async () => {
  const few = saved("few.csv", table(blobs(30, 8, words)));
  const out = trained(few);
  const { child, ended } = await reading(many, "--from", out, "--out", out);
  for (const args of [
    ["train", few, "--from", out],
    ["merge", out, out],
    ["forget", out, "--page", 0],
  ]) {
    refused(/another atlas command is writing it/, ...args, "--out", out);
  }
  child.stdin.end();
  assert.equal((await ended).status, 0);
  assert.equal(examplesIn(out), 50_030);
});

test("a neuron that another program replaced meanwhile is kept, and so is the lesson", async () => {
  const out = unused();
  const { child, ended } = await reading(many, "--out", out);
  writeFileSync(out, readFileSync(model));
  child.stdin.end();
  const { status, stderr } = await ended;
  assert.equal(status, 1);
  assert.match(stderr, /was changed while this command ran/);
  assertSameFile(out, model);
  assert.equal(examplesIn(`${out}.conflict`), 50_000);
});

test("no command replaces a file of another kind", () => {
  const locks = readFileSync(new URL("../fixtures/v1-locks.atlas", import.meta.url));
  for (const contents of [Buffer.from("a,b\n1,2\n"), locks]) {
    const out = saved("test.csv", contents);
    refused(/is not a neuron/, "train", data, "--out", out);
    refused(/is not a neuron/, "merge", model, model, "--out", out);
    refused(/is not a neuron/, "forget", model, "--label", "7", "--out", out);
    refused(/is not a PNG picture/, "inspect", model, "--png", out);
    assert.ok(readFileSync(out).equals(contents));
  }
  const out = copyOfModel();
  refused(/is not a locks model/, "locks", "train", data, data, "--out", out);
  assertSameFile(out, model);
});

test("rows that paper throws away are counted", () => {
  const shuffled = {
    ...lesson,
    pixels: lesson.rows.flatMap((row) => row.map((_, i) => row[(i * 31) % 784])),
  };
  const out = unused();
  const { stderr } = run([
    "train",
    idxPair(lesson),
    idxPair(shuffled),
    "--preset",
    "paper",
    "-o",
    out,
  ]);
  assert.match(stderr, /384 rows not learned/);
  assert.equal(examplesIn(out), 4000 - 384);
});

test("--new-page puts every row on one page, though foreign examples wait", async () => {
  const { Neuron } = await import("atlas-neuron");
  const neuron = await Neuron.load(readFileSync(trained(idxPair(lesson))));
  const inverted = Float32Array.from(lesson.rows.slice(0, 100).flat(), (pixel) => 1 - pixel / 255);
  neuron.learn(inverted, lesson.labels.slice(0, 100));
  const from = saved("waiting.atlas", neuron.save());
  const out = trained(idxPair(mnist("t10k", 1000)), "--from", from, "--new-page");
  const examples = json("inspect", out).contents.map((page) => page.examples);
  assert.deepEqual(examples, [2000, 100, 1000]);
});

test("a write that fails half way leaves the old neuron, and no draft", () => {
  const out = copyOfModel();
  const limited = [
    'ulimit -f 100 && exec "$@"',
    "sh",
    command,
    "train",
    data,
    "--seed",
    "1",
    "-o",
    out,
  ];
  const { status, stderr } = spawnSync("sh", ["-c", ...limited], { encoding: "utf8" });
  assert.match(stderr, /^atlas: .*model.atlas: File too large\n$/);
  assert.equal(status, 1);
  assertSameFile(out, model);
  assert.deepEqual(readdirSync(dirname(out)), ["model.atlas"]);
});

test("bad data in a later stage leaves the old neuron", () => {
  const out = copyOfModel();
  const bad = saved("bad.csv", `${text}7,1,2\n`);
  refused(/line 4001 has 3 values/, "train", data, bad, "--buffer", 1, "--from", out, "--out", out);
  assertSameFile(out, model);
});

test("saving follows a link and keeps the permissions", () => {
  const [target, link] = [saved("target.atlas", ""), unused()];
  chmodSync(target, 0o640);
  symlinkSync(target, link);
  atlas("train", data, "--out", link);
  assert.ok(lstatSync(link).isSymbolicLink());
  assert.equal(statSync(target).mode & 0o777, 0o640);
  assertSameFile(target, model);
});

test("an output that cannot or must not be written is refused", () => {
  refused(/No such file or directory/, "train", data, "--out", unused("absent/model.atlas"));
  refused(/is not a plain file/, "train", data, "--out", folderOf());
  refused(/is data to learn/, "train", data, "--out", data);
});

test("a reader that stops early ends the command quietly", () => {
  const many = saved("many.csv", text);
  const line = ['"$@" | head -n 1', "sh", command, "predict", model, many, "--json"];
  const { stdout, stderr } = spawnSync("sh", ["-c", ...line], { encoding: "utf8" });
  assert.match(stdout, /^\[\{"file"/);
  assert.equal(stderr, "");
});

test("a bad cell in a pipe ends the run, and the rows before it are saved", () => {
  const { rows, labels } = blobs(60, 3);
  const good = csv([["a", "b", "c", "label"], ...rows.map((row, i) => [...row, labels[i]])]);
  for (const options of [[], ["--test-first"], ["--input", "features"]]) {
    const out = unused();
    const input = `${good}1,oops,1,0\n1,1,1,0\n`;
    const { status, stderr } = run(["train", "-", "--out", out, ...options], { input });
    assert.match(stderr, /line 62, column "b": "oops" .* is saved in .*\.partial/);
    assert.deepEqual([status, existsSync(out)], [1, false]);
    const { contents, waiting } = json("inspect", `${out}.partial`);
    assert.equal(contents[0].examples + waiting, 60);
  }
});
