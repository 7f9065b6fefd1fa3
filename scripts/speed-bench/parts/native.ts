// The command against the neuron in NumPy, on two permuted worlds, with one thread and with two.
import { bench, perImage, type Timed } from "../atlas.ts";
import { medianOf, type Part, type Preset, presets, type Setup, type Target } from "../part.ts";
import { numpyVersion, pythonNeeds, runPython } from "../python.ts";
import { microseconds, percent } from "../units.ts";

const worlds = 2;
const costs = (run: Timed) => perImage(run, worlds * 60_000, worlds * 10_000);
const trial = (who: string, threads: number) =>
  `${who}, ${threads === 1 ? "one thread" : "two threads"}`;

async function measure(setup: Setup) {
  const outcomes = new Map<Preset, string>();
  const ours = (preset: Preset, threads: number) => {
    const stream = ["permuted-mnist", "--worlds", worlds, "--data", setup.mnist];
    const run = bench(preset, threads, ...stream, "--trace", 50);
    const outcome = JSON.stringify({ ...run, learnSeconds: 0, scoreSeconds: 0 });
    if (outcome !== (outcomes.get(preset) ?? outcome)) {
      throw new Error(`${trial(preset, threads)}: the results differ from the first run's`);
    }
    outcomes.set(preset, outcome);
    return costs(run);
  };
  const theirs = (reference: string, threads: number) =>
    costs(
      JSON.parse(
        runPython(setup, threads, reference, "permuted", setup.mnist, "--worlds", `${worlds}`),
      ),
    );

  const { reference } = setup;
  const trials = [1, 2].flatMap((threads) => [
    ...presets.map((preset) => [trial(preset, threads), () => ours(preset, threads)] as const),
    ...(reference ? [[trial("NumPy", threads), () => theirs(reference, threads)] as const] : []),
  ]);
  const figures = await medianOf(setup.rounds, Object.fromEntries(trials));
  return { figures, software: reference ? [numpyVersion(setup)] : [] };
}

const againstNumpy = (title: string, work: string, least: number): Target => ({
  title: `Native ${title}, one thread, against NumPy`,
  bound: ["at least", least],
  ratio: (figure, preset) =>
    figure(`${trial("NumPy", 1)} ${work}`) / figure(`${trial(preset, 1)} ${work}`),
});

const withTwoThreads = (title: string, work: string): Target => ({
  title: `Native ${title}, two threads against one`,
  bound: ["at least", 1.7],
  ratio: (figure, preset) =>
    figure(`${trial(preset, 1)} ${work}`) / figure(`${trial(preset, 2)} ${work}`),
});

export const native: Part = {
  name: "native",
  needs: (setup) => ["native", ...(setup.reference ? pythonNeeds(setup) : [])],
  measure,
  table: (figure) => [
    ["", "Learning", "Scoring", "Accuracy"],
    ...["NumPy", ...presets]
      .flatMap((who) => [trial(who, 1), trial(who, 2)])
      .map((name) => [
        name,
        microseconds(figure(`${name} learn`)),
        microseconds(figure(`${name} score`)),
        percent(figure(`${name} accuracy`)),
      ]),
  ],
  targets: [
    againstNumpy("learning", "learn", 5),
    againstNumpy("scoring", "score", 4),
    withTwoThreads("learning", "learn"),
    withTwoThreads("scoring", "score"),
  ],
};
