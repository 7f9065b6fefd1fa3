// NumPy, with as many threads as asked for and the kernels that it picks for this machine.
import { join } from "node:path";
import { execute, root } from "../reproduction/commands.ts";
import type { Setup } from "./part.ts";

/** Where `prepare numpy` installs it. */
export const ownPython = join(root, "build/numpy/bin/python");

export const pythonNeeds = ({ python }: Setup) => (python === ownPython ? ["numpy"] : []);

export function runPython({ python }: Setup, threads: number, ...args: string[]): string {
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...env } = process.env;
  const limit = String(threads);
  return execute(python, args, { ...env, OPENBLAS_NUM_THREADS: limit, OMP_NUM_THREADS: limit });
}

export const numpyVersion = (setup: Setup) =>
  `NumPy ${runPython(setup, 1, "-c", "import numpy; print(numpy.__version__)").trim()}`;
