// A user's project: outside the checkout, with the package as npm packs it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { folderOf, root } from "../support/files.js";

/** The output of a program that must succeed. */
export function runIn(folder, program, ...args) {
  // Node's test runner would take a child's tests for its own.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined, NEXT_TELEMETRY_DISABLED: "1" };
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: folder,
    env,
    encoding: "utf8",
  });
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

const packs = folderOf();
const tarball = join(
  packs,
  runIn(packs, "npm", "pack", "--silent", "--ignore-scripts", root).trim(),
);

/** A folder with these files, the package and these others. */
export function projectOf(files, ...packages) {
  const folder = folderOf({ "package.json": '{ "type": "module" }', ...files });
  // Without scripts, one of which would fetch a runtime for graphics cards.
  const options = ["--silent", "--prefer-offline", "--ignore-scripts", "--no-audit"];
  runIn(folder, "npm", "install", ...options, tarball, ...packages);
  return folder;
}
