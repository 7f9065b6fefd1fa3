// From nothing to 96% on MNIST in Chromium, against TensorFlow.js training the small network.
import { inChromium, peerVersions } from "../chromium.ts";
import { leastOf, type Part, presets, type Setup } from "../part.ts";
import { plain, seconds } from "../units.ts";

const networks = ["TensorFlow.js, SGD", "TensorFlow.js, Adam"] as const;

const measure = (setup: Setup) =>
  inChromium(async (inPage) => {
    const trials = (pupils: readonly string[]) =>
      Object.fromEntries(pupils.map((who) => [who, () => inPage("training", who)]));
    // A network trains for long enough to even out the machine's noise by itself.
    const theirs = await leastOf(1, trials(networks));
    const ours = await leastOf(setup.rounds, trials(presets));
    return { figures: { ...theirs, ...ours }, software: peerVersions.slice(0, 1) };
  });

export const training: Part = {
  name: "training",
  needs: () => ["browser"],
  measure,
  table: (figure) => [
    ["", "Time to 96%", "Images learned"],
    ...[...presets, ...networks].map((who) => [who, seconds(figure(`${who} seconds`)), plain(figure(`${who} images`))]),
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
