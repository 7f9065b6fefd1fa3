// Natural images: the article's Table 3, and what plus makes of them.
import {
  accuracy,
  calibration,
  type Entry,
  floats,
  gridWithFloats,
  type Table,
  titleOf,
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

export const photographTables: Table[] = [
  {
    name: "photographs",
    seeds: 1,
    lines: [
      ["", "Floats", "On validation data", "On the test set", "Calibration error there"],
      ...chosen.map(([benchmark, title, options]) => {
        const of = row(benchmark, "atlas-plus", options);
        const tested = row(benchmark, "atlas-plus", { ...options, "test-set": true });
        const figures = [floats(of), accuracy(of), accuracy(tested), calibration(tested)];
        return [`${titleOf(benchmark)}, ${title}`, ...figures];
      }),
    ],
  },
];

export const articleCifarTables: Table[] = [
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
