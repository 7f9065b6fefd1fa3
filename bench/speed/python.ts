// The peers in Python, with as many threads as asked for and the kernels that they pick for this machine.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execute, root } from "../harness/commands.ts";

const scripts = join(import.meta.dirname, "python");

/** Runs a script under python/ that prints JSON, in the Python that `prepare python` installs. */
export function runPython<Output>(script: string, threads: number, ...args: string[]): Output {
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...env } = process.env;
  const limits = { OPENBLAS_NUM_THREADS: `${threads}`, OMP_NUM_THREADS: `${threads}` };
  const python = join(root, "build/speed/venv/bin/python");
  return JSON.parse(execute(python, [join(scripts, script), ...args], { ...env, ...limits }));
}

const pinned = (name: string) =>
  readFileSync(join(scripts, "requirements.txt"), "utf8").match(`${name}==(.*)`)?.[1];

export const numpyVersion = `NumPy ${pinned("numpy")}`;
export const faissVersion = `FAISS ${pinned("faiss-cpu")}`;
