// The article's tables and figures, and the comparisons that it leaves open.
import {
  accuracy,
  accuracyAfter,
  type Cell,
  type Entry,
  figure,
  floats,
  grid,
  gridWithFloats,
  lead,
  peakMemory,
  type Table,
  titleOf,
  whole,
  withOptions,
} from "./cells.ts";
import { row } from "./rows.ts";
import type { Run } from "./runs.ts";

export const sixBenchmarks = [
  "permuted-mnist",
  "rotated-mnist",
  "split-mnist",
  "permuted-fashion",
  "permuted-kmnist",
  "split-fashion",
];
export const threeDataSets: [string, ...string[]] = [
  "permuted-mnist",
  "permuted-fashion",
  "permuted-kmnist",
];
const threeStreams = sixBenchmarks.slice(0, 3);

const atlas: Entry = ["Atlas, calibrated vote", "atlas"];
const handSet: Entry = ["Atlas, hand-set vote", "atlas-hand-set"];
const lookup = (landmarks: number): Entry => [`Lookup, ${landmarks}`, "lookup", { landmarks }];
const replay = (title: string, method: string, buffer: number): Entry => [
  `${title}, ${whole(buffer)}`,
  method,
  { buffer },
];

const table1: Entry[] = [
  atlas,
  handSet,
  lookup(256),
  lookup(128),
  replay("DER++", "derpp", 5120),
  replay("DER++", "derpp", 500),
  ["Joint training", "joint"],
];

const figure6: Entry[] = [
  ["SGD", "sgd"],
  ["Online EWC", "oewc"],
  ["SI", "si"],
  ...[200, 500, 5120].map((buffer) => replay("A-GEM", "agem", buffer)),
  ...[200, 500, 5120].map((buffer) => replay("ER", "er", buffer)),
  ...[200, 500, 5120].map((buffer) => replay("DER", "der", buffer)),
  replay("DER++", "derpp", 200),
  ...[4, 8, 16, 32, 64].map(lookup),
];

const table2 = withOptions({ worlds: 100 }, [
  replay("ER", "er", 5120),
  replay("DER++", "derpp", 5120),
  ...[32, 64, 128].map(lookup),
  ["Atlas, 32 landmarks, 8 directions", "atlas-hand-set", { landmarks: 32, directions: 8 }],
  ["Atlas, 128 landmarks, 16 directions", "atlas-hand-set"],
]);

export const hundredWorldsHeader = ["", "Floats", "Accuracy", "Pages", "Peak memory"];

export function hundredWorlds([title, method, options]: Entry): Cell[] {
  const of = row("permuted-mnist", method, options);
  return [title, floats(of), accuracy(of), figure(of, (run) => run.pages, whole), peakMemory(of)];
}

const forksHeader = ["Pages", "False forks", "Missed forks", "Delay, examples"];

const forks = (benchmark: string, method: string): Cell[] =>
  (["pages", "falseForks", "missedForks", "forkDelay"] as const).map((key) =>
    figure(row(benchmark, method), (run) => run[key], whole),
  );

/** The charts' weight over the landmarks' in one world, against the hand-set (1/5) / (1/0.02). */
function ratios({ trace }: Run, world: number): number[] {
  if (!trace) return [];
  const all = trace.chart.map((chart, i) => chart / (trace.landmark[i] ?? Number.NaN) / 0.004);
  return all.filter((_, i) => trace.task[i] === world - 1);
}

function figure8(title: string, pick: (values: number[]) => number | undefined): Cell[] {
  const of = row("permuted-mnist", "atlas");
  return [title, ...figure8Worlds.map((w) => figure(of, (run) => pick(ratios(run, w)), whole))];
}

/** One option at several values, on validation data. */
function sweep(
  name: string,
  heading: string,
  option: string,
  values: number[],
  cases: (readonly [benchmark: string, Entry])[],
): Table {
  const lines = cases.map(([benchmark, [title, method, options]]) => [
    `${title}, on ${titleOf(benchmark)}`,
    ...values.map((value) =>
      accuracy(row(benchmark, method, { ...options, validation: true, [option]: value })),
    ),
  ]);
  return { name, seeds: 1, lines: [[heading, ...values.map(String)], ...lines] };
}

const forked: Entry[] = [
  ["Forked streaming LDA", "forked-lda"],
  ["Forked per-class Gaussians", "forked-gaussians"],
];

const figure7Worlds = [1, 10, 25, 50, 75, 100];
const figure8Worlds = [1, 2, 5, 10, 15, 20];

/** The buffer that brings DER++ to the neuron's floats under seed 0. */
function equalBuffer(benchmark: string): number {
  const pages = benchmark.startsWith("permuted") ? 20 : benchmark.startsWith("rotated") ? 3 : 1;
  return Math.floor((pages * 460_960 - 89_610) / 795);
}

export const articleTables: Table[] = [
  { name: "table-1", seeds: 5, lines: grid(sixBenchmarks, table1) },
  { name: "table-1-floats", seeds: 5, lines: grid(threeStreams, table1, floats) },
  {
    name: "forks",
    seeds: 5,
    lines: [["", ...forksHeader], ...sixBenchmarks.map((b) => [titleOf(b), ...forks(b, "atlas")])],
  },
  {
    name: "figure-5",
    seeds: 5,
    lines: grid(sixBenchmarks, [atlas, handSet], (of, benchmark) =>
      lead(of, row(benchmark, "lookup", { landmarks: 256 })),
    ),
  },
  {
    name: "figure-6",
    seeds: 1,
    lines: gridWithFloats(
      ["permuted-mnist", "rotated-mnist", "split-mnist", "split-fashion"],
      figure6,
    ).toSpliced(4, 0, [
      "LwF",
      floats(row("split-mnist", "lwf")),
      "",
      "",
      accuracy(row("split-mnist", "lwf")),
      accuracy(row("split-fashion", "lwf")),
    ]),
  },
  sweep(
    "ewc-strength",
    "λ",
    "alpha",
    [0.7, 3, 9, 90],
    [
      ["permuted-mnist", ["Online EWC", "oewc"]],
      ["rotated-mnist", ["Online EWC", "oewc"]],
    ],
  ),
  {
    name: "ewc-tuned",
    seeds: 1,
    lines: grid(threeStreams.slice(0, 2), [["Online EWC, λ = 9", "oewc", { alpha: 9 }]]),
  },
  sweep(
    "fashion-rates",
    "Learning rate",
    "rate",
    [0.03, 0.1, 0.2],
    [
      ["permuted-fashion", replay("DER++", "derpp", 500)],
      ["split-fashion", replay("DER++", "derpp", 500)],
      ["split-fashion", replay("DER++", "derpp", 5120)],
    ],
  ),
  {
    name: "fashion-replay",
    seeds: 5,
    lines: grid(
      ["split-fashion"],
      [
        ["DER++, 5,120, replaying 64 at a time", "derpp", { buffer: 5120 }],
        ["The same, 10 at a time", "derpp", { buffer: 5120, "replay-batch": 10 }],
      ],
    ),
  },
  { name: "table-2", seeds: 1, lines: [hundredWorldsHeader, ...table2.map(hundredWorlds)] },
  {
    name: "figure-7",
    seeds: 1,
    lines: [
      ["After world", ...figure7Worlds.map(String)],
      ...table2.map(([title, method, options]) => [
        title,
        ...figure7Worlds.map((world) =>
          accuracyAfter(world, row("permuted-mnist", method, options)),
        ),
      ]),
    ],
  },
  {
    name: "figure-8",
    seeds: 1,
    lines: [
      ["World", ...figure8Worlds.map(String)],
      figure8("Highest", (values) => Math.max(...values)),
      figure8("At its end", (values) => values.at(-1)),
    ],
  },
  {
    name: "world-identities",
    seeds: 1,
    lines: grid(threeStreams, [
      ["Worlds found", "atlas"],
      ["Given in training", "atlas", { pages: "given" }],
      ["Known in tests too", "atlas", { pages: "known" }],
      ["A single page", "atlas", { pages: "single" }],
    ]),
  },
  {
    name: "forked-gaussians",
    seeds: 1,
    lines: gridWithFloats(
      ["permuted-mnist", "rotated-mnist", "permuted-fashion", "permuted-kmnist"],
      withOptions({ worlds: 5 }, [atlas, ...forked]),
    ),
  },
  sweep(
    "shrinkage",
    "Shrinkage",
    "shrinkage",
    [0.1, 0.3, 1, 3],
    withOptions({ worlds: 1 }, forked).flatMap((entry) =>
      threeDataSets.map((benchmark) => [benchmark, entry] as const),
    ),
  ),
  {
    name: "equal-memory",
    seeds: 1,
    lines: [
      ["", "Buffer", "Floats", "DER++", "The neuron's lead"],
      ...sixBenchmarks.map((benchmark) => {
        const buffer = equalBuffer(benchmark);
        const of = row(benchmark, "derpp", { buffer });
        const gap = lead(row(benchmark, "atlas"), of);
        return [titleOf(benchmark), whole(buffer), floats(of), accuracy(of), gap];
      }),
    ],
  },
];
