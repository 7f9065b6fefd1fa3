// The manual's length, and every link to it or in it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "../support/files.js";
import { pages, textOf } from "./manual.js";

const git = (...args) =>
  execFileSync("git", args, { cwd: root, encoding: "utf8" }).trim().split("\n");

const proseOf = (page) => textOf(page).replace(/^```.*?^```/gms, "");

/** As GitHub makes them from headings. */
const anchorsOf = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function leadsSomewhere(path, anchor) {
  if (!existsSync(join(root, path))) return false;
  return anchor === undefined || anchorsOf(path).includes(anchor);
}

test("the hand-written manual has under 25,000 words", (context) => {
  const written = pages.map((page) => textOf(page).replace(/<!-- table: .*?<!-- end -->/gs, ""));
  const words = written.join(" ").match(/\S+/g).length;
  context.diagnostic(`${words} words`);
  assert.ok(words < 25_000, `it has ${words}`);
});

test("every link in a Markdown file leads to a file, and to a heading in it", () => {
  // TypeDoc checks the links of the reference's first page, some of which it builds.
  const files = git("ls-files", "-co", "--exclude-standard", "*.md", ":!tools/reference/index.md");
  const links = files.flatMap((file) =>
    Array.from(proseOf(file).matchAll(/\]\((?!https?:)([^)]*)\)/g), ([, link]) => [file, link]),
  );
  assert.ok(links.length > pages.length);
  const broken = links.filter(([file, link]) => {
    const [path, anchor] = link.split("#");
    return !leadsSomewhere(path ? join(dirname(file), path) : file, anchor);
  });
  assert.deepEqual(broken, []);
});

test("the README leads to every page", () => {
  const readme = textOf("README.md");
  assert.deepEqual(
    pages.filter((page) => page !== "README.md" && !readme.includes(`](${page}`)),
    [],
  );
});

test("every page that the site, a message or a comment names is there", () => {
  const pattern = String.raw`docs/[a-z-]+\.md(#[a-z0-9-]+)?`;
  const named = git("grep", "-IoE", pattern, "--", ":!*.md").map((line) => line.split(":"));
  assert.deepEqual(
    named.filter(([, link]) => !leadsSomewhere(...link.split("#"))),
    [],
  );
});
