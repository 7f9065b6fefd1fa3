// Scoring one page in Chromium, against the same arithmetic in two general runtimes.
import { inChromium, peerVersions } from "../chromium.ts";
import { leastOf, type Part, presets, type Setup, type Target } from "../part.ts";
import { microseconds, percent } from "../units.ts";

const peers = ["TensorFlow.js", "ONNX Runtime Web"] as const;
const contenders = ["classify", "predict", ...peers] as const;

const measure = (setup: Setup) =>
  inChromium(async (inPage) => {
    const trials = presets.flatMap((preset) =>
      contenders.map((who) => [`${preset}, ${who}`, () => inPage("scoring", who, preset)] as const),
    );
    // The first round also warms the compiler up.
    const figures = await leastOf(setup.rounds + 1, Object.fromEntries(trials));
    return { figures, software: peerVersions };
  });

const againstFasterPeer = (title: string, work: string, least: number): Target => ({
  title: `Browser, ${title}, against the faster peer`,
  bound: ["at least", least],
  ratio: (figure, preset) =>
    Math.min(...peers.map((peer) => figure(`${preset}, ${peer} ${work}`))) /
    figure(`${preset}, classify ${work}`),
});

export const browser: Part = {
  name: "browser",
  needs: () => ["browser"],
  measure,
  table: (figure) => [
    ["", "In a batch", "Alone", "Accuracy"],
    ...presets
      .flatMap((preset) => contenders.map((who) => `${preset}, ${who}`))
      .map((name) => [
        name,
        microseconds(figure(`${name} batched`)),
        microseconds(figure(`${name} alone`)),
        percent(figure(`${name} accuracy`)),
      ]),
  ],
  targets: [
    againstFasterPeer("scoring in batches", "batched", 2),
    againstFasterPeer("one image", "alone", 4),
  ],
};
