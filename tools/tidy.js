// Runs clang-tidy, one process a core, on every C++ file of ours. Arguments narrow it to the
// targets that have a path starting with one of them.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { relative, resolve } from "node:path";
import { promisify } from "node:util";

const root = resolve(import.meta.dirname, "..");

const ours = execFileSync("git", ["ls-files", "-co", "--exclude-standard", "*.cpp"], { cwd: root })
  .toString()
  .trim()
  .split("\n");

/** A unity file stands for the sources that it includes, which saves parsing headers again. */
function sourcesOf(file) {
  const included = readFileSync(file, "utf8").matchAll(/#include "(.+\.cpp)"/g);
  const paths = file.includes("/Unity/") ? Array.from(included, ([, path]) => path) : [file];
  return paths.map((path) => relative(root, path)).filter((path) => ours.includes(path));
}

const covered = new Set();

function jobsOf(preset, extraFlags) {
  const commands = JSON.parse(readFileSync(`${root}/build/${preset}/compile_commands.json`));
  return commands.flatMap(({ file }) => {
    const sources = sourcesOf(file);
    if (sources.every((source) => covered.has(source))) return [];
    for (const source of sources) covered.add(source);
    return [{ file, sources, flags: ["-p", `build/${preset}`, ...extraFlags] }];
  });
}

// clang-tidy cannot see the target and the system headers that em++ adds to a command.
const emscriptenFlags = execFileSync("em++", ["--cflags", "-fwasm-exceptions"], {
  encoding: "utf8",
})
  .trim()
  .split(/\s+/)
  .map((flag) => `--extra-arg-before=${flag}`);

const built = [...jobsOf("native", []), ...jobsOf("wasm", emscriptenFlags)];
const unbuilt = ours
  .filter((file) => !covered.has(file) && existsSync(`${root}/${file}`))
  .map((file) => ({ file, sources: [file], flags: ["-p", "build/native"] }));
const prefixes = process.argv.slice(2);
const wanted = (file) => prefixes.length === 0 || prefixes.some((path) => file.startsWith(path));
const jobs = [...built, ...unbuilt].filter(({ sources }) => sources.some(wanted));

// Long ones go first, so that no core is left with one at the end.
jobs.sort((a, b) => b.sources.length - a.sources.length);

const tidy = execFileSync(`${root}/tools/setup/toolchain`, ["tidy"]).toString().trim();
const queue = jobs.values();
let failures = 0;

async function work() {
  for (const { file, flags } of queue) {
    const args = ["--quiet", "--warnings-as-errors=*", ...flags, file];
    try {
      await promisify(execFile)(tidy, args, { cwd: root, maxBuffer: 1 << 26 });
    } catch (error) {
      failures += 1;
      console.error(error.stdout || error.message);
    }
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
console.log(`clang-tidy: ${failures} of ${jobs.length} units have findings`);
process.exitCode = failures > 0 ? 1 : 0;
