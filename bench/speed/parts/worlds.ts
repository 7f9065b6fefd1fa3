// What an image costs, and what the neuron holds, after 1, 20 and 100 worlds.
import {
  inTurns,
  type Lookup,
  ofEachBuild,
  type Part,
  type Preset,
  presets,
  type Setup,
} from "../part.ts";
import { megabytes, microseconds, percent } from "../units.ts";
import { baseSize, workload } from "../workload.ts";

const counts = [1, 20, 100];
const trial = (preset: string, worlds: number) => `${preset}, ${worlds}`;

async function measure(setup: Setup) {
  const trials = presets.flatMap((preset) =>
    counts.flatMap((worlds) =>
      ofEachBuild(setup, trial(preset, worlds), (build) =>
        workload(build, setup, preset, { ...baseSize, worlds }, "further"),
      ),
    ),
  );
  // The program repeats what it times, but within a second or so: one slow spell covers them all.
  return { figures: await inTurns(setup.rounds, trials), software: [] };
}

const works = {
  learnMore: "Learning",
  learnNew: "Learning a new world",
  score: "Scoring",
  scoreExhaustively: "Exhaustive scoring",
};

const overOneWorld = (worlds: number, work: string) => (figure: Lookup, preset: Preset) =>
  figure(`${trial(preset, worlds)} ${work}`) / figure(`${trial(preset, 1)} ${work}`);

export const memoryRatio = (figure: Lookup, name: string) =>
  figure(`${name} savingPeakBytes`) / (1.5 * figure(`${name} bytes`) + 32e6);

export const worlds: Part = {
  name: "worlds",
  needs: ["native"],
  measure,
  table: (show) => [
    ["Worlds", ...Object.values(works), "Accuracy", "Neuron", "Peak memory"],
    ...presets
      .flatMap((preset) => counts.map((count) => trial(preset, count)))
      .map((name) => [
        name,
        ...Object.keys(works).map((key) => show(`${name} ${key}`, microseconds)),
        show(`${name} accuracy`, percent),
        ...["bytes", "savingPeakBytes"].map((key) => show(`${name} ${key}`, megabytes)),
      ]),
  ],
  presetRatios: {
    "Cost of scoring, 20 worlds over one": overOneWorld(20, "score"),
    "Cost of scoring, 100 worlds over one": overOneWorld(100, "score"),
    "Cost of learning, 100 worlds over one": overOneWorld(100, "learnMore"),
    "Peak memory, over 1.5 times the neuron plus 32 MB": (figure, preset) =>
      Math.max(...counts.map((count) => memoryRatio(figure, trial(preset, count)))),
  },
};
