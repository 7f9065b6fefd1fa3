// Embeddings in Chromium, one at a time, against TensorFlow.js's nearest-neighbour classifier.
import { inChromium, knnVersion, peerVersions } from "../chromium.ts";
import { inTurns, type Part, type Setup, type Trial } from "../part.ts";
import { microseconds, milliseconds, percent } from "../units.ts";

const sizes = [10, 20, 100, 150, 1000];

const measure = (setup: Setup) =>
  inChromium(async (inPage) => {
    const trials: Trial[] = [
      ...sizes.map((size): Trial => [`${size}`, () => inPage("embeddings", size)]),
      ["kNN", () => inPage("neighbours", 150)],
    ];
    console.error("warming the compiler up");
    for (const [, run] of trials) await run();
    const software = [...peerVersions.slice(0, 1), knnVersion];
    return { figures: await inTurns(setup.rounds, trials), software };
  });

const lines = [
  ["`predict`", "alone", microseconds],
  ["A turn of `predict` and `learn`", "turn", microseconds],
  ["The slowest turn", "slowestTurn", milliseconds],
  ["Forgetting a class, teaching it again, and `predict`", "relearn", milliseconds],
  ["Accuracy", "accuracy", percent],
] as const;

export const neighbours: Part = {
  name: "neighbours",
  needs: ["python", "embeddings", "browser"],
  measure,
  table: (show) => [
    ["Classes", ...sizes.map((size) => size.toLocaleString("en")), "kNN, 150"],
    ...lines.map(([title, key, unit]) => [
      title,
      ...[...sizes, "kNN"].map((trial) => show(`${trial} ${key}`, unit)),
    ]),
  ],
  ratios: {
    "Browser speed of one `predict`, over TensorFlow.js's kNN": (figure) =>
      figure("kNN alone") / figure("150 alone"),
    "Browser cost of one `predict`, 1,000 classes over 100": (figure) =>
      figure("1000 alone") / figure("100 alone"),
    "Browser cost of a turn over one `predict`, 10 classes": (figure) =>
      figure("10 turn") / figure("10 alone"),
  },
};
