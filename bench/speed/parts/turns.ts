// Predicting a row and then learning it, against predicting alone.
import { onEmbeddings } from "../embeddings.ts";
import { inTurns, type Part, presets, type Setup, type Trial, thisBuild } from "../part.ts";
import { microseconds } from "../units.ts";
import { baseSize, workload } from "../workload.ts";

const titles = {
  features: "10 classes of embeddings as `features`",
  paper: "MNIST, paper",
  plus: "MNIST, plus",
};

async function measure(setup: Setup) {
  const trials: Trial[] = [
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
};
