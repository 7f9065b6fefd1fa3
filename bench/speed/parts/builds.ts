// One core, three builds: native, WebAssembly with SIMD, and WebAssembly without.
import { join } from "node:path";
import { bench, perImage } from "../atlas.ts";
import { inChromium } from "../chromium.ts";
import {
  type Build,
  inTurns,
  type Lookup,
  ofEachBuild,
  type Part,
  type Preset,
  presets,
  type Setup,
} from "../part.ts";
import { microseconds, percent } from "../units.ts";

const perClass = 1000;
const titles = { native: "native", simd: "WebAssembly SIMD", scalar: "WebAssembly without SIMD" };

function natively(build: Build, { mnist }: Setup, preset: Preset) {
  const file = (part: string) => join(mnist, `${part}-images-idx3-ubyte`);
  const stream = ["custom", "--train", file("train"), "--test", file("t10k")];
  const run = bench(build, preset, 1, ...stream, "--in-order", "--per-class", perClass);
  return perImage(run, 10 * perClass, 10_000);
}

const measure = (setup: Setup) =>
  inChromium(async (inPage) => {
    const trials = presets.flatMap((preset) => [
      ...ofEachBuild(setup, `${preset} native`, (build) => natively(build, setup, preset)),
      ...["simd", "scalar"].flatMap((kind) =>
        ofEachBuild(setup, `${preset} ${kind}`, ({ path }) =>
          inPage("building", `${path}/${kind}`, preset, perClass),
        ),
      ),
    ]);
    return { figures: await inTurns(setup.rounds, trials), software: [] };
  });

const overScalar = (work: string) => (figure: Lookup, preset: Preset) =>
  figure(`${preset} scalar ${work}`) / figure(`${preset} simd ${work}`);

export const builds: Part = {
  name: "builds",
  needs: ["native", "browser"],
  measure,
  table: (show) => [
    ["", "Learning", "Scoring", "Accuracy"],
    ...presets.flatMap((preset) =>
      Object.entries(titles).map(([build, title]) => [
        `${preset}, ${title}`,
        show(`${preset} ${build} learn`, microseconds),
        show(`${preset} ${build} score`, microseconds),
        show(`${preset} ${build} accuracy`, percent),
      ]),
    ),
  ],
  presetRatios: {
    "Browser learning speed, with SIMD over without": overScalar("learn"),
    "Browser scoring speed, with SIMD over without": overScalar("score"),
  },
};
