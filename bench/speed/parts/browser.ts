// Scoring one page in Chromium, against its dense arithmetic in two general runtimes.
import { inChromium, peerVersions } from "../chromium.ts";
import {
  inTurns,
  type Lookup,
  ofEachBuild,
  type Part,
  type Preset,
  presets,
  type Setup,
  type Trial,
} from "../part.ts";
import { microseconds, percent } from "../units.ts";

const peers = ["TensorFlow.js", "ONNX Runtime Web"] as const;
const calls = ["classify", "predict"] as const;
const others = ["exhaustive predict", ...peers] as const;

const measure = (setup: Setup) =>
  inChromium(async (inPage) => {
    const trials = presets.flatMap((preset) => [
      ...calls.flatMap((call) =>
        ofEachBuild(setup, `${preset}, ${call}`, ({ path }) =>
          inPage("scoring", call, preset, path),
        ),
      ),
      ...others.map(
        (who): Trial => [`${preset}, ${who}`, () => inPage("scoring", who, preset, "")],
      ),
    ]);
    console.error("warming the compiler up");
    for (const [, run] of trials) await run();
    return { figures: await inTurns(setup.rounds, trials), software: peerVersions };
  });

const overFasterPeer = (call: string, work: string) => (figure: Lookup, preset: Preset) =>
  Math.min(...peers.map((peer) => figure(`${preset}, ${peer} ${work}`))) /
  figure(`${preset}, ${call} ${work}`);

export const browser: Part = {
  name: "browser",
  needs: ["browser"],
  measure,
  table: (show) => [
    ["", "In a batch", "Alone", "Accuracy"],
    ...presets
      .flatMap((preset) => [...calls, ...others].map((who) => `${preset}, ${who}`))
      .map((name) => [
        name,
        show(`${name} batched`, microseconds),
        show(`${name} alone`, microseconds),
        show(`${name} accuracy`, percent),
      ]),
  ],
  presetRatios: {
    "Browser speed of `predict` in batches, over the faster peer's": overFasterPeer(
      "predict",
      "batched",
    ),
    "Browser speed of `predict` on one image, over the faster peer's": overFasterPeer(
      "predict",
      "alone",
    ),
    "Browser speed of `classify` in batches, over the faster peer's": overFasterPeer(
      "classify",
      "batched",
    ),
    "Browser speed of `classify` on one image, over the faster peer's": overFasterPeer(
      "classify",
      "alone",
    ),
  },
};
