// Runs clang-tidy, one process a core, on every C++ file of ours that the native or the
// WebAssembly build compiles. Arguments narrow it to the paths that start with one of them.
import { execFile, execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { relative, resolve } from "node:path";
import { promisify } from "node:util";

const root = resolve(import.meta.dirname, "..");

function sources(preset) {
  const commands = JSON.parse(readFileSync(`${root}/build/${preset}/compile_commands.json`));
  const files = new Set(commands.map(({ file }) => relative(root, file)));
  return [...files].filter((file) => !/^(build|\.\.)\//.test(file));
}

// clang-tidy cannot see the target and the system headers that em++ adds to a command.
const emscriptenFlags = execFileSync("em++", ["--cflags"], { encoding: "utf8" })
  .trim()
  .split(/\s+/)
  .map((flag) => `--extra-arg-before=${flag}`);

const native = sources("native");
const wasmOnly = sources("wasm").filter((file) => !native.includes(file));
const prefixes = process.argv.slice(2);
const jobs = [
  ...native.map((file) => ({ file, flags: ["-p", "build/native"] })),
  ...wasmOnly.map((file) => ({ file, flags: ["-p", "build/wasm", ...emscriptenFlags] })),
].filter(({ file }) => prefixes.length === 0 || prefixes.some((path) => file.startsWith(path)));

// Long files go first, so that no core is left with one at the end.
jobs.sort((a, b) => statSync(`${root}/${b.file}`).size - statSync(`${root}/${a.file}`).size);

const queue = jobs.values();
let failures = 0;

async function work() {
  for (const { file, flags } of queue) {
    const args = ["--quiet", "--warnings-as-errors=*", ...flags, file];
    try {
      await promisify(execFile)("clang-tidy", args, { cwd: root, maxBuffer: 1 << 26 });
    } catch (error) {
      failures += 1;
      console.error(error.stdout || error.message);
    }
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
console.log(`clang-tidy: ${failures} of ${jobs.length} files have findings`);
process.exitCode = failures > 0 ? 1 : 0;
