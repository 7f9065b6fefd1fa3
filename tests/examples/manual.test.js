// Runs the code of the manual, each page in a folder of its own. A comment "→ text" is what a line
// prints, up to any "…".
import assert from "node:assert/strict";
import { chmodSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { projectOf, runIn } from "../apps/project.js";
import { folderOf, root } from "../support/files.js";
import { blocksOf, pages, textOf } from "./manual.js";

const { devDependencies: versions } = JSON.parse(textOf("package.json"));
const optional = ["onnxruntime-web", "sharp", "@audio/decode"];
const project = projectOf({}, ...optional.map((name) => `${name}@${versions[name]}`));
const [python, pythonPath] = runIn(
  root,
  "scripts/python",
  "-c",
  "import os, sys; print(sys.executable, os.environ['PYTHONPATH'], sep='\\n')",
).split("\n");

/** It looks like a clone with the packages installed, so that nothing is written into the real one. */
function clone() {
  const programs = { "bin/python": `PYTHONPATH="${pythonPath}" exec "${python}" "$@"` };
  for (const name of readdirSync(join(root, "scripts"))) {
    const verb = name.endsWith(".sh") ? "source" : "exec";
    programs[`scripts/${name}`] = `${verb} "${root}/scripts/${name}" "$@"`;
  }
  const folder = folderOf({ ...programs, "package.json": '{ "type": "module" }' });
  for (const name of Object.keys(programs)) chmodSync(join(folder, name), 0o755);
  for (const name of ["build", "examples", "models"]) {
    symlinkSync(join(root, name), join(folder, name));
  }
  symlinkSync(join(project, "node_modules"), join(folder, "node_modules"));
  return folder;
}

const shell = (folder, code) =>
  runIn(folder, "bash", "-eo", "pipefail", "-c", `PATH=$PWD/bin:$PWD/build/native:$PATH\n${code}`);

/** Each runs all of a page's blocks in its language, as one program. */
const runners = {
  sh: shell,
  js(folder, code) {
    writeFileSync(join(folder, "page.js"), code);
    return runIn(folder, "node", "page.js");
  },
  python(folder, code) {
    writeFileSync(join(folder, "page.py"), code);
    return shell(folder, "python page.py");
  },
  cpp(folder, code) {
    writeFileSync(join(folder, "page.cpp"), code);
    const libraries = join(process.env.CMAKE_PREFIX_PATH ?? "", "lib");
    const fetched = join(root, "build/native/_deps/hwy-build");
    const link = [join(root, "build/native/core/libatlas.a"), `-L${libraries}`, `-L${fetched}`];
    const options = ["-std=c++20", `-I${root}/core`, ...link, "-lhwy", `-Wl,-rpath,${libraries}`];
    runIn(folder, process.env.CXX ?? "c++", "page.cpp", ...options);
    return runIn(folder, "./a.out");
  },
};

/** Formulas and formats, and the CMake that tests/long/install runs. */
const notPrograms = ["text", "json", "cmake"];

function assertPrints(code, output) {
  const promised = Array.from(code.matchAll(/(?:\/\/|#) → ([^…\n]*)/g), ([, text]) => text);
  assert.notEqual(promised.length, 0, "the code should say what it prints");
  let rest = output;
  for (const text of promised) {
    assert.ok(rest.includes(text), `no "${text}" in:\n${rest}`);
    rest = rest.slice(rest.indexOf(text) + text.length);
  }
}

// tests/contract/example_model.cmake compiles the code of that page.
for (const page of pages.filter((each) => each !== "docs/architecture.md")) {
  const blocks = blocksOf(page).filter((b) => b.runs && !notPrograms.includes(b.language));
  if (blocks.length === 0) continue;
  test(page, () => {
    const folder = clone();
    // In the order of their first blocks, since one language may read what another has written.
    for (const [language, own] of Map.groupBy(blocks, (block) => block.language)) {
      assert.ok(language in runners, `nothing runs the language "${language}"`);
      const code = own.map((block) => block.code).join("\n");
      assertPrints(code, runners[language](folder, code));
    }
  });
}
