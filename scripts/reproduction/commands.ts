// What scripts/reproduce and scripts/speed both need to be commands, and to run others.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");

/** The value of an option that counts something. */
export function count(name: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new Error(`--${name} is '${text}'; expected a whole number above 0`);
}

/** Returns the program's output. Its progress and errors go to the terminal. */
export function execute(program: string, args: string[], env = process.env): string {
  const child = spawnSync(program, args, {
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
    env,
  });
  if (child.error) throw new Error(`${program}: ${child.error.message}`);
  if (child.status !== 0) throw new Error(`${program} ended with ${child.signal ?? child.status}`);
  return child.stdout;
}

export function reportFailure(error: Error): void {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
