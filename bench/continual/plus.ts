// The plus preset: against the article, part by part, and on harder streams.
import { percent } from "../harness/part.ts";
import { hundredWorlds, hundredWorldsHeader, sixBenchmarks, threeDataSets } from "./article.ts";
import {
  accuracy,
  bestPublished,
  type Cell,
  calibration,
  type Entry,
  figure,
  floats,
  grid,
  type Table,
  titleOf,
  whole,
  withOptions,
} from "./cells.ts";
import { meanOf } from "./figures.ts";
import { type Options, type Row, row } from "./rows.ts";
import type { Run } from "./runs.ts";

const plus: Entry = ["plus", "atlas-plus"];
const paper: Entry = ["paper", "atlas"];
const variant = (title: string, options: Options): Entry => [title, "atlas-plus", options];

const harderStreams = ["recurring", "drifting", "blurred", "noisy", "unequal"].map(
  (stream) => `${stream}-mnist`,
);

const smallPages = variant("15 directions, 170 landmarks", { directions: 15, landmarks: 170 });
const inCode = { space: "code", landmarks: 128, directions: 16 };

function withPages(benchmark: string, method: string, options?: Options): Cell {
  const show = (runs: Run[]) => {
    const pages = meanOf(runs, (run) => run.pages);
    const share = meanOf(runs, (run) => run.accuracy);
    return `${percent(share)}, ${whole(pages)} ${pages === 1 ? "page" : "pages"}`;
  };
  return { rows: [row(benchmark, method, options)], show };
}

const changedByShortcuts = (of: Row) =>
  figure(
    of,
    (run) => (1000 * (run.shortcutsChanged ?? Number.NaN)) / (run.shortcutsChecked ?? 0),
    (rate) => rate.toFixed(2),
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
      [
        ...["", "Accuracy", "The article's best", "Floats", "Pages"],
        ...["Calibration error", "Changed by shortcuts, in 1,000"],
      ],
      ...sixBenchmarks.map((benchmark) => {
        const of = row(benchmark, "atlas-plus");
        const pages = figure(of, (run) => run.pages, whole);
        const figures = [accuracy(of), bestPublished(benchmark), floats(of), pages];
        return [titleOf(benchmark), ...figures, calibration(of), changedByShortcuts(of)];
      }),
    ],
  },
  {
    name: "plus-100",
    seeds: 1,
    lines: [hundredWorldsHeader, ...withOptions({ worlds: 100 }, [smallPages]).map(hundredWorlds)],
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
    name: "drawings",
    seeds: 5,
    lines: [
      ["", "On pixels", "Floats", "On edges", "Floats"],
      ...["split-mnist", "split-fashion", "split-kmnist"].map((benchmark) =>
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
];
