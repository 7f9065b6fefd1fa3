// From nothing to 96% on MNIST in Chromium, against TensorFlow.js training the small network.
import { inChromium, peerVersions } from "../chromium.ts";
import type { Training } from "../page/contenders.ts";
import { leastOf, type Part, type Preset, presets, type Setup } from "../part.ts";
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
    const trials = (pupils: [title: string, Preset | Training][]) =>
      Object.fromEntries(pupils.map(([title, who]) => [title, () => inPage("training", who)]));
    // A network trains for long enough to even out the machine's noise by itself.
    const theirs = await leastOf(1, trials(Object.entries(trainings)));
    const ours = await leastOf(setup.rounds, trials(presets.map((preset) => [preset, preset])));
    return { figures: { ...theirs, ...ours }, software: peerVersions.slice(0, 1) };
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
