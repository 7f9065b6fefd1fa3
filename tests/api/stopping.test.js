// Nothing is lost to Ctrl-C, a full disk or bad data. scripts/kill-test.js does the same for kills.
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
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import {
  assertSameFile,
  atlas,
  command,
  csv,
  folderOf,
  idxPair,
  mnist,
  refused,
  saved,
  trained,
  unused,
} from "./files.js";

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
    const out = join(folderOf({ "it's mine.atlas": "old" }), "it's mine.atlas");
    // The pipe is never closed, so the signal comes in the middle of the second stage.
    const child = spawn(command, ["train", saved("a.csv", text), "-", "--out", out, ...all]);
    const stderr = child.stderr.toArray();
    await new Promise((written) => child.stdin.write(text, written));
    const again = setInterval(() => child.kill(signal), 20);
    assert.deepEqual(await once(child, "exit"), [status, null]);
    clearInterval(again);

    const [news, resumption] = (await stderr).join("").trimEnd().split("\n").slice(-2);
    assert.match(news, /stopped after [1-9]\d+ rows of -/);
    assert.equal(readFileSync(out, "utf8"), "old");
    assert.ok(existsSync(`${out}.partial`));
    execFileSync("sh", ["-c", resumption], { input: text, stdio: "pipe" });
    const file = saved("a.csv", text);
    assertSameFile(out, trained(file, file, ...all));
  });
}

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
