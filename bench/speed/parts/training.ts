// From nothing to 96% on MNIST in Chromium, against TensorFlow.js training the small network.
import { inChromium, peerVersions } from "../chromium.ts";
import type { Training } from "../page/contenders.ts";
import { inTurns, ofEachBuild, type Part, presets, type Setup, type Trial } from "../part.ts";
import { plain, seconds } from "../units.ts";

// The DER paper's setting, and others, since the peer is judged by its best.
const trainings: Record<string, Training> = {
  "TensorFlow.js, SGD at 0.2": ["sgd", 0.2],
  "TensorFlow.js, SGD at 0.5": ["sgd", 0.5],
  "TensorFlow.js, Adam at 0.003": ["adam", 0.003],
  "TensorFlow.js, Adam at 0.006": ["adam", 0.006],
};
const networks = Object.keys(trainings);

const measure = (setup: Setup) =>
  inChromium(async (inPage) => {
    const figures = await inTurns(setup.rounds, [
      ...presets.flatMap((preset) =>
        ofEachBuild(setup, preset, ({ path }) => inPage("training", preset, path)),
      ),
      ...Object.entries(trainings).map(
        ([title, how]): Trial => [title, () => inPage("training", how, "")],
      ),
    ]);
    return { figures, software: peerVersions.slice(0, 1) };
  });

export const training: Part = {
  name: "training",
  needs: ["browser"],
  measure,
  table: (show) => [
    ["", "Time to 96%", "Images learned"],
    ...[...presets, ...networks].map((who) => [
      who,
      show(`${who} seconds`, seconds),
      show(`${who} images`, plain),
    ]),
  ],
  presetRatios: {
    "Browser speed from nothing to 96%, over TensorFlow.js's": (figure, preset) =>
      Math.min(...networks.map((who) => figure(`${who} seconds`))) / figure(`${preset} seconds`),
  },
};
