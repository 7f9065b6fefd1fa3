// The package's own files, when they are missing, damaged or somewhere else.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, relative } from "node:path";
import { test } from "node:test";
import { locateFiles, Neuron } from "atlas-neuron";
import { pixelOrigins } from "atlas-neuron/lab";
import { runLock } from "atlas-neuron/locks";
import { NeuronWorker } from "atlas-neuron/worker";
import { folderOf, root, saved } from "../support/files.js";

const dist = join(root, "dist");
const users = {
  "atlas.wasm": () => Neuron.create({ inputSize: 4 }),
  "experiments.wasm": () => pixelOrigins(4, 0),
  "perception.wasm": () => runLock({ start: "tri-fold" }),
  "digits.atlas": () => Neuron.forDigits(),
  "photographs.atlas": () => Neuron.forPhotographs(),
  "worker-main.js": async () => (await NeuronWorker.create({ inputSize: 4 })).dispose(),
};

// A rejection that no caller can catch would fail these tests too.
for (const [name, use] of Object.entries(users)) {
  test(`a missing ${name} is one error that names it, and the next call tries again`, async () => {
    locateFiles(folderOf());
    await assert.rejects(use, new RegExp(`${name}.*\\n.*locateFiles`));
    if (name.endsWith(".wasm")) {
      locateFiles({ [name]: saved(name, "<!doctype html>") });
      await assert.rejects(use, new RegExp(`could not be loaded: .*${name}: .*magic`));
    }
    locateFiles(relative(".", dist));
    await use();
  });
}

test("a worker takes its files from the same places, whatever type a host gives them", async () => {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.end(readFileSync(join(dist, url)));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const host = `http://127.0.0.1:${server.address().port}`;
  locateFiles({
    "atlas.wasm": `${host}/atlas.wasm`,
    "digits.atlas": new URL("digits.atlas", host),
  });
  const neuron = await NeuronWorker.forDigits();
  assert.equal((await neuron.state()).labels.length, 10);
  assert.deepEqual(asked.sort(), ["/atlas.wasm", "/digits.atlas"]);
  neuron.dispose();
});

test("a bad place is refused, and changes nothing", async () => {
  locateFiles({ "digits.atlas": join(dist, "photographs.atlas") });
  assert.throws(() => locateFiles({ "atlas.js": "a" }), /no option "atlas.js"/);
  assert.throws(() => locateFiles({ "atlas.wasm": 1 }), /atlas.wasm must be a URL or a path/);
  assert.throws(() => locateFiles(), TypeError);
  assert.equal((await Neuron.forDigits()).input, "photographs");
});

test("each file is exported", () => {
  for (const name of Object.keys(users)) {
    assert.ok(readFileSync(new URL(import.meta.resolve(`atlas-neuron/${name}`))).length > 0);
  }
});
