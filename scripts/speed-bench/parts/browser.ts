// Scoring one page in Chromium, against its dense arithmetic in two general runtimes.
import { inChromium, peerVersions } from "../chromium.ts";
import { medianOf, type Part, presets, type Setup, type Target } from "../part.ts";
import { microseconds, percent } from "../units.ts";

const peers = ["TensorFlow.js", "ONNX Runtime Web"] as const;
/** `classify` skips most landmarks. `predict` scores every class in full, as the peers do. */
const calls = ["classify", "predict"] as const;
type Call = (typeof calls)[number];
const contenders = [...calls, ...peers] as const;

const measure = (setup: Setup) =>
  inChromium(async (inPage) => {
    const trials = presets.flatMap((preset) =>
      contenders.map((who) => [`${preset}, ${who}`, () => inPage("scoring", who, preset)] as const),
    );
    console.error("warming the compiler up");
    for (const [, run] of trials) await run();
    const figures = await medianOf(setup.rounds, Object.fromEntries(trials));
    return { figures, software: peerVersions };
  });

const againstFasterPeer = (call: Call, title: string, work: string, least: number): Target => ({
  title: `Browser, \`${call}\` ${title}, against the faster peer`,
  bound: ["at least", least],
  ratio: (figure, preset) =>
    Math.min(...peers.map((peer) => figure(`${preset}, ${peer} ${work}`))) /
    figure(`${preset}, ${call} ${work}`),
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
  targets: calls.flatMap((call) => [
    againstFasterPeer(call, "in batches", "batched", 2),
    againstFasterPeer(call, "of one image", "alone", 4),
  ]),
};
