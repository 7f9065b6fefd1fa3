import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, type Page, test } from "@playwright/test";
import { bulkAnswers, download, type Files, unzip } from "./steps.ts";

const ROOT = join(import.meta.dirname, "../..");

/** Exports the neuron, and returns what runs its two programs. */
export async function exportPrograms(page: Page, more: Files = {}) {
  // Inside the checkout, where Node finds the packages.
  const cwd = test.info().outputPath("export");
  mkdirSync(cwd, { recursive: true });
  const files = { ...(await unzip(await download(page, "Export with programs"))), ...more };
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(cwd, name), contents);
  // As scripts/python does, but without its build, which two tests must not start at once.
  const python = String(execFileSync(join(ROOT, "tools/setup/python"))).trim();
  const env = { ...process.env, PYTHONPATH: join(ROOT, "build/native/python") };
  const run = (command: string, ...words: string[]) =>
    promisify(execFile)(command, words, { cwd, env });
  const programs = [
    (inputs: string[]) => run(process.execPath, "classify.mjs", ...inputs),
    (inputs: string[]) => run(python, "classify.py", ...inputs),
  ];
  return { cwd, programs };
}

/** Labels the files in bulk, and with the command and the neuron that was exported to `cwd`. */
export async function expectAsTheCommand(page: Page, cwd: string, files: Files) {
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(cwd, name), contents);
  const ours = await bulkAnswers(page, files);
  const words = ["predict", "neuron.atlas", ...Object.keys(files), "--json"];
  const theirs = JSON.parse(String(execFileSync(join(ROOT, "build/native/atlas"), words, { cwd })));
  expect(theirs).toHaveLength(Object.keys(files).length);
  for (const { file, label, probability } of theirs) {
    const row = ours.find((it) => it.file === file);
    expect(row?.["closest class"], file).toBe(label);
    expect(Math.abs(Number(row?.probability) - probability), file).toBeLessThan(0.02);
  }
}

/** `expected` has the page's answer to each input, and its highest probability in per cent. */
export async function expectSameAnswers(
  programs: Awaited<ReturnType<typeof exportPrograms>>["programs"],
  expected: Map<string, [string, number]>,
) {
  for (const program of programs) {
    const lines = (await program([...expected.keys()])).stdout.trim().split("\n");
    expect(lines).toHaveLength(expected.size);
    for (const [i, [label, percent]] of [...expected.values()].entries()) {
      const [given, probability] = lines[i]?.split("\t") ?? [];
      expect(given?.toLowerCase()).toBe(label.toLowerCase());
      // The page rounds, and processors differ in the 8-bit arithmetic of the sentence model.
      expect(Math.abs(100 * Number(probability) - percent)).toBeLessThan(2.5);
    }
  }
}
