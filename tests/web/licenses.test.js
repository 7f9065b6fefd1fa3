// Whatever is shipped has its notice in licenses/, and each package takes the notices that it needs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { globSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { licenses } from "../../web/tooling/licenses.ts";
import { folderOf, root } from "../support/files.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const matching = (patterns) => globSync(patterns, { cwd: root }).sort();

/** By the start of a header's path. */
const NOTICES = {
  Eigen: "core/eigen",
  hwy: "core/highway",
  nlohmann: "core/nlohmann-json",
  CLI: "command/cli11",
  "zlib.h": "command/zlib",
  "png.h": "command/picture-libraries",
  "jpeglib.h": "command/picture-libraries",
  "jerror.h": "command/picture-libraries",
  webp: "command/picture-libraries",
  "lcms2.h": "command/picture-libraries",
  nanobind: "python/nanobind",
  emscripten: "webassembly/emscripten",
};
const SYSTEM = /^([a-z_]+|(dlfcn|fcntl|langinfo|poll|pthread|unistd|utime)\.h)$/;

function noticesFor(sources) {
  const includes = matching(sources).flatMap((file) => [
    ...read(file).matchAll(/^#include <([^/>]+)(\/?)/gm),
  ]);
  return includes.flatMap(([, start, slash]) => {
    if (slash ? start === "sys" : SYSTEM.test(start)) return [];
    assert.ok(start in NOTICES, `${start} needs a notice in licenses/, and a line in this test`);
    return `licenses/${NOTICES[start]}.txt`;
  });
}

function assertHas(files, wanted) {
  assert.deepEqual(
    [...new Set(wanted)].filter((file) => !files.includes(file)),
    [],
  );
}

test("the wheel has the notices of every library that it is compiled from", () => {
  const patterns = JSON.parse(/^license-files = (.*)$/m.exec(read("pyproject.toml"))[1]);
  const wanted = noticesFor(["core/**/*.?pp", "python/binding/*"]);
  assertHas(matching(patterns), ["LICENSE", ...wanted, ...matching("licenses/core/*")]);
});

test("so has the npm package, and those of Emscripten's libraries and of its neurons", () => {
  const words = ["pack", "--dry-run", "--json", "--ignore-scripts"];
  const [{ files }] = Object.values(JSON.parse(execFileSync("npm", words, { cwd: root })));
  const wanted = noticesFor(["core/atlas/!(readers|networks|files)/**/*.?pp", "wasm/*.?pp"]);
  assertHas(
    files.map(({ path }) => path),
    [
      "LICENSE",
      "licenses/data/neurons.txt",
      ...wanted,
      ...matching("licenses/{core,webassembly}/*"),
    ],
  );
});

test("every network and every neuron is credited", () => {
  const networks = read("licenses/core/networks.txt");
  for (const each of JSON.parse(read("core/atlas/embedders/graphs/catalogue.json"))) {
    assert.ok(networks.includes(each.repository), each.repository);
    assert.equal(each.licence, "Apache-2.0", `${each.name} needs its own licence's text`);
  }
  for (const neuron of readdirSync(join(root, "models"))) {
    assert.ok(read("licenses/data/neurons.txt").includes(neuron), neuron);
  }
});

/** Builds a page that uses a package in its script, one in a worker, a font and a module's file. */
async function noticesOfPage(licensed) {
  const files = {
    "index.html": '<script type="module" src="main.js"></script>',
    "main.js": `import "script"; import "./style.css"; import url from "binary/code.wasm?url";
      new Worker(new URL("./worker.js", import.meta.url), { name: url, type: "module" });`,
    "worker.js": 'import "@scope/worker";',
    "style.css": '@font-face { font-family: a; src: url("font/a.woff2") }',
    "node_modules/font/a.woff2": "f".repeat(5000),
    "node_modules/binary/code.wasm": "b".repeat(5000),
  };
  for (const name of PACKAGES) {
    files[`node_modules/${name}/package.json`] = JSON.stringify({ name, version: "1.0.0" });
    files[`node_modules/${name}/index.js`] = "console.log(1);";
  }
  for (const name of licensed) files[`node_modules/${name}/LICENSE`] = `Terms of ${name}.`;
  const options = { configFile: false, logLevel: "silent", build: { write: false } };
  const { output } = await build({ ...options, root: folderOf(files), plugins: [licenses()] });
  return output.find(({ fileName }) => fileName === "licenses.txt").source;
}
const PACKAGES = ["script", "@scope/worker", "font", "binary", "unused"];

test("a page lists the packages that it holds, and no others", async () => {
  const text = await noticesOfPage(PACKAGES);
  const listed = PACKAGES.filter((name) => text.includes(`Terms of ${name}.`));
  assert.deepEqual(listed, PACKAGES.slice(0, -1));
  for (const name of ["Eigen", "musl", "Zalando", "dinov2", "Vite"])
    assert.match(text, RegExp(name));
});

test("a page is not built with a package that has no licence", async () => {
  await assert.rejects(
    noticesOfPage(["script", "font", "binary"]),
    /@scope\/worker has no licence/,
  );
});
