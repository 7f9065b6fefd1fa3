// The plus preset: against the article, part by part, and on harder streams.
import {
  forks,
  forksHeader,
  hundredWorlds,
  hundredWorldsHeader,
  sixBenchmarks,
  threeDataSets,
} from "./article.ts";
import {
  accuracy,
  bestPublished,
  type Cell,
  type Entry,
  figure,
  floats,
  grid,
  gridWithFloats,
  lead,
  percent,
  type Table,
  titleOf,
  whole,
  withOptions,
} from "./cells.ts";
import { meanOf } from "./figures.ts";
import { type Options, type Row, row } from "./rows.ts";
import type { Run } from "./store.ts";

const plus: Entry = ["plus", "atlas-plus"];
const paper: Entry = ["paper", "atlas"];
const variant = (title: string, options: Options): Entry => [title, "atlas-plus", options];
const sized = (directions: number, landmarks: number) =>
  variant(`${directions} directions, ${whole(landmarks)} landmarks`, { directions, landmarks });

const harderStreams = ["recurring", "drifting", "blurred", "noisy", "unequal"].map(
  (stream) => `${stream}-mnist`,
);

const smallPages = sized(15, 170);
const inCode = { space: "code", landmarks: 128, directions: 16 };

function withPages(benchmark: string, method: string, options?: Options): Cell {
  const show = (runs: Run[]) => {
    const pages = meanOf(runs, (run) => run.pages);
    const share = meanOf(runs, (run) => run.accuracy);
    return `${percent(share)}, ${whole(pages)} ${pages === 1 ? "page" : "pages"}`;
  };
  return { rows: [row(benchmark, method, options)], show };
}

const calibration = (of: Row) =>
  figure(
    of,
    (run) => run.calibrationError,
    (error) => error.toFixed(3),
  );

function pixelsAndEdges(
  title: string,
  benchmark: string,
  pixels?: Options,
  edges?: Options,
): Cell[] {
  const rows = [pixels, { input: "drawings", ...edges }].map((options) =>
    row(benchmark, "atlas-plus", options),
  );
  return [title, ...rows.flatMap((of) => [accuracy(of), floats(of)])];
}

export const plusTables: Table[] = [
  {
    name: "plus",
    seeds: 5,
    lines: [
      ["", "Accuracy", "The article's best", "Lead over paper", "Floats", ...forksHeader],
      ...sixBenchmarks.map((benchmark) => {
        const of = row(benchmark, "atlas-plus");
        const gain = lead(of, row(benchmark, "atlas"));
        const figures = [accuracy(of), bestPublished(benchmark), gain, floats(of)];
        return [titleOf(benchmark), ...figures, ...forks(benchmark, "atlas-plus")];
      }),
    ],
  },
  {
    name: "plus-100",
    seeds: 1,
    lines: [hundredWorldsHeader, ...withOptions({ worlds: 100 }, [smallPages]).map(hundredWorlds)],
  },
  {
    name: "plus-sizes",
    seeds: 1,
    lines: gridWithFloats(
      threeDataSets,
      withOptions({ worlds: 1 }, [
        sized(4, 64),
        sized(8, 128),
        smallPages,
        sized(24, 320),
        sized(32, 632),
        sized(48, 1200),
      ]),
    ),
  },
  {
    name: "ablation",
    seeds: 1,
    lines: grid(
      [...threeDataSets, "rotated-mnist"],
      withOptions({ worlds: 3 }, [
        plus,
        variant("No hull", { hull: 0 }),
        variant("No root", { root: "off" }),
        variant("Hand-set vote", { vote: "hand-set" }),
        variant("Landmarks in the code", inCode),
        variant("The same, forking by batches", { ...inCode, forks: "batches" }),
        paper,
      ]),
    ),
  },
  {
    name: "batching",
    seeds: 1,
    lines: [
      ["Batch", "1", "10", "128", "1,000"],
      ...["permuted", "rotated", "split"].map((stream) => [
        titleOf(`${stream}-mnist`),
        ...[1, 10, 128, 1000].map((batch) =>
          withPages(`${stream}-mnist`, "atlas-plus", { worlds: stream === "split" ? 5 : 3, batch }),
        ),
      ]),
    ],
  },
  {
    name: "harder-streams",
    seeds: 1,
    lines: [
      ["", "plus", "paper", "DER++, 5,120"],
      ...harderStreams.map((benchmark) => [
        titleOf(benchmark),
        withPages(benchmark, "atlas-plus"),
        withPages(benchmark, "atlas"),
        accuracy(row(benchmark, "derpp", { buffer: 5120 })),
      ]),
    ],
  },
  {
    name: "few-examples",
    seeds: 5,
    lines: grid(
      threeDataSets,
      [1, 5, 20].flatMap((count) =>
        withOptions({ worlds: 1, "per-class": count }, [
          [`${count}: plus`, "atlas-plus"],
          [`${count}: nearest neighbour`, "nearest"],
        ]),
      ),
    ),
  },
  {
    name: "calibration",
    seeds: 3,
    lines: grid(
      [...threeDataSets, "rotated-mnist"],
      withOptions({ worlds: 2 }, [plus, paper]),
      calibration,
    ),
  },
  {
    name: "calibration-photographs",
    seeds: 1,
    lines: grid(
      ["split-cifar10", "split-cifar100"],
      [variant("plus", { "test-set": true })],
      calibration,
    ),
  },
  {
    name: "drawings",
    seeds: 5,
    lines: [
      ["", "On pixels", "Floats", "On edges", "Floats"],
      ...["split-mnist", "split-fashion", "split-kmnist", "rotated-mnist"].map((benchmark) =>
        pixelsAndEdges(titleOf(benchmark), benchmark),
      ),
      pixelsAndEdges(
        "Split MNIST, small",
        "split-mnist",
        { directions: 8, landmarks: 128 },
        { directions: 18, landmarks: 99, deskew: "on" },
      ),
    ],
  },
  {
    name: "merging",
    seeds: 1,
    lines: [
      ["", "Twenty merged", "Lead over one neuron"],
      ...["permuted-mnist"].map((benchmark) => {
        const merged = row(benchmark, "atlas-plus", { pages: "merged" });
        return [titleOf(benchmark), accuracy(merged), lead(merged, row(benchmark, "atlas-plus"))];
      }),
    ],
  },
  {
    name: "shortcuts",
    seeds: 5,
    lines: grid(sixBenchmarks, [plus, paper], (of) =>
      figure(
        of,
        (run) => (1000 * (run.shortcutsChanged ?? Number.NaN)) / (run.shortcutsChecked ?? 0),
        (rate) => rate.toFixed(2),
      ),
    ),
  },
];
