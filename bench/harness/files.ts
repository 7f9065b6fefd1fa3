import { renameSync, writeFileSync } from "node:fs";

/** So that an interruption leaves the old file or the new one, and never half of one. */
export function writeAtomically(path: string, contents: string | Uint8Array): void {
  const part = `${path}.${process.pid}.part`;
  writeFileSync(part, contents);
  renameSync(part, path);
}
