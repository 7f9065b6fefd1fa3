// Runs the code in the README and the interface pages. A comment "→ text" is what a line prints,
// up to any "…".
import assert from "node:assert/strict";
import { chmodSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderOf, root } from "../api/files.js";
import { projectOf, runIn } from "../apps/project.js";
import { blocksOf } from "./manual.js";

const project = projectOf({}, "onnxruntime-web@1.31.1");

/** Each runs all of a page's blocks in its language, as one program. */
const runners = {
  js(code) {
    writeFileSync(join(project, "page.js"), code);
    return runIn(project, "node", "page.js");
  },
  sh(code) {
    // It looks like the checkout, so that what the commands write does not land there.
    const folder = folderOf({
      "scripts/toolchain.sh": `source "${root}/scripts/toolchain.sh"`,
      "scripts/build": `exec "${root}/scripts/build" "$@"`,
    });
    chmodSync(join(folder, "scripts/build"), 0o755);
    symlinkSync(join(root, "build"), join(folder, "build"));
    return runIn(folder, "bash", "-eo", "pipefail", "-c", `PATH=$PWD/build/native:$PATH\n${code}`);
  },
  cpp(code) {
    const folder = folderOf({ "page.cpp": code });
    const libraries = join(process.env.CMAKE_PREFIX_PATH ?? "", "lib");
    const fetched = join(root, "build/native/_deps/hwy-build");
    const link = [join(root, "build/native/core/libatlas.a"), `-L${libraries}`, `-L${fetched}`];
    const options = ["-std=c++20", `-I${root}/core`, ...link, "-lhwy", `-Wl,-rpath,${libraries}`];
    runIn(folder, process.env.CXX ?? "c++", "page.cpp", ...options);
    return runIn(folder, "./a.out");
  },
};

const runElsewhere = ({ language, code }) =>
  // tests/python/test_examples.py
  language === "python" ||
  // tests/long/install
  language === "cmake" ||
  code.startsWith("cmake ") ||
  code.startsWith("./scripts/start");

function assertPrints(code, output) {
  const promised = Array.from(code.matchAll(/(?:\/\/|#) → ([^…\n]*)/g), ([, text]) => text);
  assert.notEqual(promised.length, 0, "the code should say what it prints");
  let rest = output;
  for (const text of promised) {
    assert.ok(rest.includes(text), `no "${text}" in:\n${rest}`);
    rest = rest.slice(rest.indexOf(text) + text.length);
  }
}

const interfaces = ["javascript", "python", "command", "cpp"].map((name) => `docs/${name}.md`);
for (const page of ["README.md", ...interfaces, "docs/asking.md", "docs/embedders.md"]) {
  const blocks = blocksOf(page).filter((block) => !runElsewhere(block));
  for (const [language, own] of Map.groupBy(blocks, (block) => block.language)) {
    test(`${page}: ${language}`, () => {
      assert.ok(language in runners, "nothing runs this language");
      const code = own.map((block) => block.code).join("\n");
      assertPrints(code, runners[language](code));
    });
  }
}

test("docs/tables.md: js", () => {
  const blocks = blocksOf("docs/tables.md").filter(({ language }) => language === "js");
  const code = blocks.map((block) => block.code).join("\n");
  assertPrints(code, runners.js(code));
});
