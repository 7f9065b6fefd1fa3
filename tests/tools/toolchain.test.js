// Where tools/setup/toolchain takes each tool from, on machines made of stand-ins.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { folderOf, root } from "../support/files.js";

const BASICS = "bash cat chmod cksum cp cut dirname grep mkdir rm sed sort touch".split(" ");
const where = (name) => spawnSync("which", [name], { encoding: "utf8" }).stdout.trim();
const version = (number) => `echo ${number}`;

/** A clone of emsdk, with a Node of this version. */
const gitWithNode = (node) => `
  mkdir -p "$5"/{upstream/emscripten,node/1/bin}
  printf '#!/bin/sh\\n' >"$5/emsdk"
  printf '#!/bin/sh\\necho v${node}' >"$5/node/1/bin/node"
  chmod +x "$5/emsdk" "$5/node/1/bin/node"`;

const complete = {
  git: gitWithNode("22.18.0"),
  python3: version("3.10.0"),
  node: version("v22.18.0"),
  "c++": "",
  cmake: version("4.0.0"),
  ninja: "",
  "clang-format": version("99.0.0"),
  "clang-tidy": version("99.0.0"),
};

function setUp(tools) {
  const [bin, cache] = [folderOf(), folderOf()];
  for (const name of BASICS) symlinkSync(where(name), join(bin, name));
  for (const [name, script] of Object.entries(tools)) {
    writeFileSync(join(bin, name), `#!/usr/bin/env bash\n${script}`);
    chmodSync(join(bin, name), 0o755);
  }
  const mnist = join(cache, "atlas-neuron", basename(process.env.ATLAS_TOOLCHAIN), "mnist");
  mkdirSync(mnist, { recursive: true });
  writeFileSync(join(mnist, ".installed"), "");
  const env = { PATH: bin, XDG_CACHE_HOME: cache };
  const { status, stdout, stderr } = spawnSync(join(root, "tools/setup/toolchain"), { env });
  return { status, path: `${stdout}`.match(/export PATH=.*/g)?.at(-1), said: `${stderr}` };
}

test("where conda has no Emscripten, it gives the other tools and emsdk gives that", () => {
  const micromamba = '[[ $* != *" emscripten="* && $* == *" cmake="* ]] && mkdir -p "$5/bin"';
  const { status, path, said } = setUp({ ...complete, micromamba });
  assert.equal(status, 0, said);
  assert.match(path, /emsdk\/upstream\/emscripten:.*tools\/bin:/);
});

test("a conda that fails for another reason stops the setup", () => {
  assert.equal(setUp({ ...complete, micromamba: "exit 1" }).status, 1);
});

test("a Node that cannot run TypeScript gives way to emsdk's, or is refused", () => {
  assert.doesNotMatch(setUp(complete).path, /emsdk\/node/);
  const old = { ...complete, node: version("v22.17.1") };
  assert.match(setUp(old).path, /emsdk\/node/);
  const { status, said } = setUp({ ...old, git: gitWithNode("22.16.0") });
  assert.equal(status, 1);
  assert.match(said, /error: install Node 22.18/);
});

test("a Python too old for emsdk is refused", () => {
  const { status, said } = setUp({ ...complete, python3: version("3.9.6") });
  assert.equal(status, 1);
  assert.match(said, /error: Emscripten needs Python 3.10/);
});
