// One core, three builds: native, WebAssembly with SIMD, and WebAssembly without.
import { join } from "node:path";
import { bench, perImage } from "../atlas.ts";
import { inChromium } from "../chromium.ts";
import { medianOf, type Part, type Preset, presets, type Setup, type Target } from "../part.ts";
import { microseconds, percent } from "../units.ts";

const perClass = 1000;
const titles = { native: "native", simd: "WebAssembly SIMD", scalar: "WebAssembly without SIMD" };

function natively({ mnist }: Setup, preset: Preset) {
  const file = (part: string) => join(mnist, `${part}-images-idx3-ubyte`);
  const stream = ["custom", "--train", file("train"), "--test", file("t10k")];
  const run = bench(preset, 1, ...stream, "--in-order", "--per-class", perClass);
  return perImage(run, 10 * perClass, 10_000);
}

const measure = (setup: Setup) =>
  inChromium(async (inPage) => {
    const trials = presets.flatMap((preset) => [
      [`${preset} native`, async () => natively(setup, preset)] as const,
      ...(["simd", "scalar"] as const).map(
        (build) =>
          [`${preset} ${build}`, () => inPage("building", build, preset, perClass)] as const,
      ),
    ]);
    return { figures: await medianOf(setup.rounds, Object.fromEntries(trials)), software: [] };
  });

const withSimd = (title: string, work: string): Target => ({
  title: `Browser ${title}, with SIMD against without`,
  bound: ["at least", 1.8],
  ratio: (figure, preset) => figure(`${preset} scalar ${work}`) / figure(`${preset} simd ${work}`),
});

export const builds: Part = {
  name: "builds",
  needs: () => ["native", "browser"],
  measure,
  table: (figure) => [
    ["", "Learning", "Scoring", "Accuracy"],
    ...presets.flatMap((preset) =>
      Object.entries(titles).map(([build, title]) => [
        `${preset}, ${title}`,
        microseconds(figure(`${preset} ${build} learn`)),
        microseconds(figure(`${preset} ${build} score`)),
        percent(figure(`${preset} ${build} accuracy`)),
      ]),
    ),
  ],
  targets: [withSimd("learning", "learn"), withSimd("scoring", "score")],
};
