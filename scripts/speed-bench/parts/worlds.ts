// What an image costs, and what the neuron holds, after 1, 20 and 100 worlds.
import { medianOf, type Part, presets, type Setup, type Target } from "../part.ts";
import { megabytes, microseconds, percent } from "../units.ts";
import { baseSize, workload } from "../workload.ts";

const counts = [1, 20, 100];
const trial = (preset: string, worlds: number) => `${preset}, ${worlds}`;

async function measure(setup: Setup) {
  const trials = presets.flatMap((preset) =>
    counts.map((worlds) => {
      const run = () => workload(setup, preset, { ...baseSize, worlds }, "further");
      return [trial(preset, worlds), run] as const;
    }),
  );
  // The program repeats what it times, but within a second or so: one slow spell covers them all.
  return { figures: await medianOf(setup.rounds, Object.fromEntries(trials)), software: [] };
}

const works = { learnMore: "Learning", learnNew: "Learning a new world", score: "Scoring" };

const againstOneWorld = (worlds: number, most: number): Target[] =>
  Object.entries(works).map(([work, title]) => ({
    title: `${title} after ${worlds} worlds, against one`,
    bound: ["at most", most],
    ratio: (figure, preset) =>
      figure(`${trial(preset, worlds)} ${work}`) / figure(`${trial(preset, 1)} ${work}`),
  }));

const memory = (title: string, peak: string): Target => ({
  title: `${title}, against 1.5 times the neuron plus 32 MB`,
  bound: ["at most", 1],
  ratio: (figure, preset) =>
    Math.max(
      ...counts
        .map((worlds) => trial(preset, worlds))
        .map((name) => figure(`${name} ${peak}`) / (1.5 * figure(`${name} bytes`) + 32e6)),
    ),
});

export const worlds: Part = {
  name: "worlds",
  needs: () => ["native"],
  measure,
  table: (figure) => [
    [
      "Worlds",
      ...Object.values(works),
      "Exhaustive scoring",
      "Accuracy",
      "Neuron",
      "Peak",
      "With saving",
    ],
    ...presets
      .flatMap((preset) => counts.map((count) => trial(preset, count)))
      .map((name) => [
        name,
        ...[...Object.keys(works), "scoreExhaustively"].map((key) =>
          microseconds(figure(`${name} ${key}`)),
        ),
        percent(figure(`${name} accuracy`)),
        ...["bytes", "peakBytes", "savingPeakBytes"].map((key) =>
          megabytes(figure(`${name} ${key}`)),
        ),
      ]),
  ],
  targets: [
    ...againstOneWorld(20, 2.5),
    ...againstOneWorld(100, 6),
    memory("Peak memory", "peakBytes"),
    memory("Peak memory with saving", "savingPeakBytes"),
  ],
};
