// Predicting a row and then learning it, against predicting alone.
import { onEmbeddings } from "../embeddings.ts";
import { inTurns, type Part, presets, type Setup, type Trial, thisBuild } from "../part.ts";
import { microseconds } from "../units.ts";
import { baseSize, workload } from "../workload.ts";

const titles = {
  embeddings: "Embeddings, 10 classes",
  many: "Embeddings, 150 classes",
  features: "The 10 classes as `features`",
  paper: "MNIST, paper",
  plus: "MNIST, plus",
};

async function measure(setup: Setup) {
  const trials: Trial[] = [
    ["embeddings", () => onEmbeddings("embeddings", 10, 1, "turns")],
    ["many", () => onEmbeddings("embeddings", 150, 1, "turns")],
    ["features", () => onEmbeddings("features", 10, 1, "turns")],
    ...presets.map(
      (preset): Trial => [preset, () => workload(thisBuild, setup, preset, baseSize, "turns")],
    ),
  ];
  return { figures: await inTurns(setup.rounds, trials), software: [] };
}

export const turns: Part = {
  name: "turns",
  needs: ["native", "python", "embeddings"],
  measure,
  table: (show) => [
    ["", "`predict`", "A turn"],
    ...Object.entries(titles).map(([trial, title]) => [
      title,
      show(`${trial} alone`, microseconds),
      show(`${trial} turn`, microseconds),
    ]),
  ],
  presetRatios: {
    "Native cost of a turn over one `predict`": (figure, preset) =>
      figure(`${preset} turn`) / figure(`${preset} alone`),
  },
  ratios: {
    "Native cost of a turn over one `predict`, 10 classes": (figure) =>
      figure("embeddings turn") / figure("embeddings alone"),
  },
};
