// From nothing to 96% on MNIST in Chromium, against TensorFlow.js training the small network.
import { inChromium, peerVersions } from "../chromium.ts";
import type { Training } from "../page/contenders.ts";
import { medianOf, type Part, type Preset, presets, type Setup } from "../part.ts";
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
    const pupils: [title: string, Preset | Training][] = [
      ...presets.map((preset): [string, Preset] => [preset, preset]),
      ...Object.entries(trainings),
    ];
    const trials = pupils.map(([title, who]) => [title, () => inPage("training", who)] as const);
    const figures = await medianOf(setup.rounds, Object.fromEntries(trials));
    return { figures, software: peerVersions.slice(0, 1) };
  });

export const training: Part = {
  name: "training",
  needs: () => ["browser"],
  measure,
  table: (figure) => [
    ["", "Time to 96%", "Images learned"],
    ...[...presets, ...networks].map((who) => [
      who,
      seconds(figure(`${who} seconds`)),
      plain(figure(`${who} images`)),
    ]),
  ],
  targets: [
    {
      title: "Browser, from nothing to 96%, against TensorFlow.js",
      bound: ["at least", 20],
      ratio: (figure, preset) =>
        Math.min(...networks.map((who) => figure(`${who} seconds`))) / figure(`${preset} seconds`),
    },
  ],
};
