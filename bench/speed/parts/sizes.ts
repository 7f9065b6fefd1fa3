// Embeddings from 10 examples to 100,000, at three widths.
import { type Figures, inTurns, type Lookup, type Part, runNative, thisBuild } from "../part.ts";
import { megabytes, microseconds, times } from "../units.ts";

const shapes = [
  [10, 2],
  [100, 10],
  [1000, 10],
  [10_000, 100],
  [100_000, 10],
  [100_000, 1000],
] as const;
const cases = [
  ...[384, 1536].flatMap((width) => shapes.map((shape) => [width, ...shape] as const)),
  [3840, 1000, 10] as const,
];

const over = (upper: string, lower: string) => (figure: Lookup) => figure(upper) / figure(lower);

export const sizes: Part = {
  name: "sizes",
  needs: ["native"],
  measure: async ({ rounds }) => ({
    figures: await inTurns(
      rounds,
      cases.map((size) => [
        size.join(" "),
        () => runNative<Figures>(thisBuild, "benchmarks/embedding_sizes", ...size),
      ]),
    ),
    software: [],
  }),
  table: (show) => [
    [
      "Numbers",
      "Examples",
      "Classes",
      "`predict`",
      "A turn, over that",
      "Learning a row",
      "First answer, over the load",
      "File",
    ],
    ...cases.map((size) => {
      const name = size.join(" ");
      return [
        ...size.map((number) => number.toLocaleString("en")),
        show(`${name} answer`, microseconds),
        show(over(`${name} turn`, `${name} answer`), times),
        show(`${name} learn`, microseconds),
        show(over(`${name} firstAnswer`, `${name} load`), times),
        show(`${name} bytes`, megabytes),
      ];
    }),
  ],
  ratios: {
    "Native cost of a turn, 3,840 numbers over 384": over("3840 1000 10 turn", "384 1000 10 turn"),
  },
};
