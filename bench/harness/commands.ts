// Running other programs, and ending with a message.
import { spawnSync } from "node:child_process";
import { delimiter, join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");

/** The value of an option that counts something. */
export function count(name: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new Error(`--${name} is '${text}'; expected a whole number above 0`);
}

function spawned(program: string, args: string[], env: NodeJS.ProcessEnv, output: "pipe" | 2) {
  const child = spawnSync(program, args, {
    stdio: ["ignore", output, "inherit"],
    encoding: "utf8",
    maxBuffer: 1 << 30,
    env,
  });
  if (child.error) throw new Error(`${program}: ${child.error.message}`);
  if (child.status !== 0) throw new Error(`${program} ended with ${child.signal ?? child.status}`);
  return child;
}

/** Returns the program's output. Its progress and errors go to the terminal. */
export const execute = (program: string, args: string[], env = process.env): string =>
  spawned(program, args, env, "pipe").stdout;

/** All that the program says counts as progress. */
export function run(program: string, args: string[], env = process.env): void {
  spawned(program, args, env, 2);
}

/** The arguments of `execute` or `run` for a script that imports the harness or our package. */
export function inPython(args: string[], env = process.env): Parameters<typeof run> {
  const folders = [import.meta.dirname, join(root, "build/native/python")];
  return [
    execute(join(root, "tools/setup/python"), []).trim(),
    ["-B", "-s", ...args],
    // Peers get one thread, as we do, unless a part gives them more.
    {
      ...env,
      PYTHONPATH: folders.join(delimiter),
      OMP_NUM_THREADS: "1",
      OPENBLAS_NUM_THREADS: "1",
    },
  ];
}

export function reportFailure(error: Error): void {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
