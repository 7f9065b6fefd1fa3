// The command against the neuron in NumPy, on two permuted worlds, with one thread and with two.
import { bench, perImage, type Timed } from "../atlas.ts";
import {
  type Build,
  inTurns,
  type Lookup,
  ofEachBuild,
  type Part,
  type Preset,
  presets,
  type Setup,
  type Trial,
} from "../part.ts";
import { numpyVersion, runPython } from "../python.ts";
import { microseconds, percent } from "../units.ts";

const worlds = 2;
const costs = (run: Timed) => perImage(run, worlds * 60_000, worlds * 10_000);
const trial = (who: string, threads: number) =>
  `${who}, ${threads === 1 ? "one thread" : "two threads"}`;

async function measure(setup: Setup) {
  const outcomes = new Map<string, string>();
  const ours = (build: Build, preset: Preset, threads: number) => {
    const stream = ["permuted-mnist", "--worlds", worlds, "--data", setup.mnist];
    const run = bench(build, preset, threads, ...stream, "--trace", 50);
    const outcome = JSON.stringify({ ...run, learnSeconds: 0, scoreSeconds: 0 });
    if (outcome !== (outcomes.get(build.tree + preset) ?? outcome)) {
      throw new Error(`${trial(preset, threads)}: the results differ from the first run's`);
    }
    outcomes.set(build.tree + preset, outcome);
    return costs(run);
  };
  const theirs = (threads: number) =>
    costs(runPython("neuron.py", threads, setup.mnist, `${worlds}`));

  const trials = [1, 2].flatMap((threads): Trial[] => [
    ...presets.flatMap((preset) =>
      ofEachBuild(setup, trial(preset, threads), (build) => ours(build, preset, threads)),
    ),
    [trial("NumPy", threads), () => theirs(threads)],
  ]);
  return { figures: await inTurns(setup.rounds, trials), software: [numpyVersion] };
}

const overNumpy = (work: string) => (figure: Lookup, preset: Preset) =>
  figure(`${trial("NumPy", 1)} ${work}`) / figure(`${trial(preset, 1)} ${work}`);

const overOneThread = (work: string) => (figure: Lookup, preset: Preset) =>
  figure(`${trial(preset, 1)} ${work}`) / figure(`${trial(preset, 2)} ${work}`);

export const native: Part = {
  name: "native",
  needs: ["native", "python"],
  measure,
  table: (show) => [
    ["", "Learning", "Scoring", "Accuracy"],
    ...["NumPy", ...presets]
      .flatMap((who) => [trial(who, 1), trial(who, 2)])
      .map((name) => [
        name,
        show(`${name} learn`, microseconds),
        show(`${name} score`, microseconds),
        show(`${name} accuracy`, percent),
      ]),
  ],
  presetRatios: {
    "Native learning speed, over NumPy's": overNumpy("learn"),
    "Native scoring speed, over NumPy's": overNumpy("score"),
    "Learning speed, two threads over one": overOneThread("learn"),
    "Scoring speed, two threads over one": overOneThread("score"),
  },
};
