// Time and memory when one size is ten times as large.
import {
  inTurns,
  type Lookup,
  ofEachBuild,
  type Part,
  type Preset,
  presets,
  type Setup,
} from "../part.ts";
import { times } from "../units.ts";
import { baseSize, type Size, workload } from "../workload.ts";

const larger: Record<string, Partial<Size>> = {
  Images: { images: 10 * baseSize.images },
  // Each class keeps its number of images, or it would have fewer landmarks and be cheaper.
  Classes: { classes: 10 * baseSize.classes, images: 10 * baseSize.images },
  "Input size": { inputs: 10 * baseSize.inputs },
  Pages: { worlds: 10 * baseSize.worlds },
};
const costs = { learn: "learning", score: "scoring", savingPeakBytes: "peak memory" };

async function measure(setup: Setup) {
  const trials = presets.flatMap((preset) =>
    Object.entries({ base: {}, ...larger }).flatMap(([name, size]) =>
      ofEachBuild(setup, `${preset} ${name}`, (build) =>
        workload(build, setup, preset, { ...baseSize, ...size }),
      ),
    ),
  );
  return { figures: await inTurns(setup.rounds, trials), software: [] };
}

/** Times are kept for one image, so learning ten times the images costs ten times that. */
function growthOf(figure: Lookup, preset: Preset, size: string, cost: string): number {
  const images = size === "Images" && cost === "learn" ? 10 : 1;
  return (images * figure(`${preset} ${size} ${cost}`)) / figure(`${preset} base ${cost}`);
}

export const growth: Part = {
  name: "growth",
  needs: ["native"],
  measure,
  table: (show) => [
    [
      "Ten times the",
      ...presets.flatMap((preset) => Object.values(costs).map((cost) => `${preset}, ${cost}`)),
    ],
    ...Object.keys(larger).map((size) => [
      size,
      ...presets.flatMap((preset) =>
        Object.keys(costs).map((cost) =>
          show((figure) => growthOf(figure, preset, size, cost), times),
        ),
      ),
    ]),
  ],
};
