// Natural images: the article's Table 3, and what plus makes of them.
import { threeDataSets } from "./article.ts";
import {
  accuracy,
  type Cell,
  type Entry,
  floats,
  grid,
  gridWithFloats,
  peakMemory,
  type Table,
  titleOf,
  withOptions,
} from "./cells.ts";
import { type Options, row } from "./rows.ts";

const cifars = ["split-cifar10", "split-cifar100"];
const pixels = { input: "pixels" };

const table3: Entry[] = [
  ["Atlas, 16 directions, pixels", "atlas", pixels],
  ["Lookup, 128, pixels", "lookup", pixels],
  ["Streaming LDA, pixels", "lda", pixels],
  ["Atlas, 16 directions", "atlas"],
  ["Atlas, 64 directions", "atlas", { directions: 64 }],
  ["Lookup, 128", "lookup"],
  ["LDA, 256 directions", "lda", { directions: 256 }],
  ["LDA, 1,024 directions", "lda", { directions: 1024 }],
  ["Streaming LDA", "lda"],
  ["Streaming ridge regression", "ridge"],
];

const larger = { prototypes: 800 };
const chosen: [benchmark: string, title: string, options: Options][] = [
  ["split-cifar10", "default layer", {}],
  ["split-cifar10", "800 prototypes", larger],
  ["split-cifar100", "800 prototypes", larger],
];

const ofChosen = (more: Options): Cell[][] => [
  ["", "Floats", "Accuracy", "Peak memory"],
  ...chosen.map(([benchmark, title, options]) => {
    const of = row(benchmark, "atlas-plus", { ...options, ...more });
    return [`${titleOf(benchmark)}, ${title}`, floats(of), accuracy(of), peakMemory(of)];
  }),
];

export const photographTables: Table[] = [
  { name: "photographs", seeds: 3, lines: ofChosen({}) },
  { name: "photographs-test", seeds: 1, lines: ofChosen({ "test-set": true }) },
  {
    name: "photographs-evidence",
    seeds: 1,
    lines: gridWithFloats(
      ["split-cifar10"],
      [
        ["The shared covariance and the means", "atlas-plus"],
        ["The same with charts and landmarks", "atlas-plus", { shared: "on", directions: 32 }],
        ["Charts and landmarks alone", "atlas-plus", { shared: "off" }],
      ],
    ),
  },
  {
    name: "shared-digits",
    seeds: 1,
    lines: grid(
      threeDataSets,
      withOptions({ worlds: 1, validation: true }, [
        ["plus", "atlas-plus"],
        ["With the shared covariance", "atlas-plus", { shared: "on" }],
      ]),
    ),
  },
  {
    name: "lda-directions",
    seeds: 1,
    lines: gridWithFloats(
      ["split-cifar10"],
      [
        ["1,024 directions", "lda", { directions: 1024 }],
        [
          "The same with a hundredth of the shrinkage",
          "lda",
          { directions: 1024, shrinkage: 0.00001 },
        ],
        ["2,048 directions", "lda", { directions: 2048 }],
        ["All 6,400", "lda"],
      ],
    ),
  },
  {
    name: "table-3",
    seeds: 1,
    lines: [
      ["", "CIFAR-10, floats", "Accuracy", "CIFAR-100, floats", "Accuracy"],
      ...table3.map(([title, method, options]) => [
        title,
        ...cifars
          .map((benchmark) => row(benchmark, method, options))
          .flatMap((of) => [floats(of), accuracy(of)]),
      ]),
    ],
  },
];
