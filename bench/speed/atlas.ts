// `atlas bench` as a stopwatch.
import { type Build, type Preset, runNative } from "./part.ts";

export interface Timed {
  accuracy: number;
  learnSeconds: number;
  scoreSeconds: number;
}

export function bench(
  build: Build,
  preset: Preset,
  threads: number,
  ...args: (string | number)[]
): Timed {
  const method = preset === "paper" ? "atlas" : "atlas-plus";
  const options = ["--method", method, "--threads", threads, "--json"];
  return runNative<{ runs: [Timed] }>(build, "atlas", "bench", ...args, ...options).runs[0];
}

/** Seconds for one image. */
export const perImage = (run: Timed, learned: number, scored: number) => ({
  learn: run.learnSeconds / learned,
  score: run.scoreSeconds / scored,
  accuracy: run.accuracy,
});
