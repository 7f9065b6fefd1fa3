// Writing files that a second script may be reading, or writing too.
import { mkdirSync, renameSync, rmdirSync, writeFileSync } from "node:fs";

/** So that an interruption leaves the old file or the new one, and never half of one. */
export function writeAtomically(path: string, contents: string | Uint8Array): void {
  const part = `${path}.${process.pid}.part`;
  writeFileSync(part, contents);
  renameSync(part, path);
}

/** Making a folder succeeds for one process only. */
function tryToLock(lock: string): boolean {
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

const sleep = (milliseconds: number) =>
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

/** Keeps other processes from changing `path` between the reading and the writing in `change`. */
export function withLock<Result>(path: string, change: () => Result, waitSeconds = 30): Result {
  const lock = `${path}.lock`;
  const deadline = performance.now() + 1000 * waitSeconds;
  while (!tryToLock(lock)) {
    // A lock is never taken over: two processes that both found it old would both go ahead.
    if (performance.now() > deadline) {
      throw new Error(`${lock}: is still held; remove it if no other script is running`);
    }
    sleep(5);
  }
  try {
    return change();
  } finally {
    rmdirSync(lock);
  }
}
