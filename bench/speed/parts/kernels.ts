// Our product kernels against the best that others reach on the same platform.
import { inChromium, peerVersions } from "../chromium.ts";
import {
  type Build,
  type Figures,
  inTurns,
  ofEachBuild,
  type Part,
  runNative,
  type Setup,
  thisBuild,
} from "../part.ts";
import { numpyVersion, runPython } from "../python.ts";
import { percent, plain } from "../units.ts";

const platforms = ["native", "wasm"];

const measure = (setup: Setup) =>
  inChromium(async (inPage) => {
    const ours = (build: Build) =>
      runNative<{ instructionSet: string; gigaflops: Figures }>(build, "benchmarks/kernel_speed");
    const figures = await inTurns(setup.rounds, [
      [
        "peak of",
        async () => ({ native: runPython<number>("sgemm.py", 1), ...(await inPage("peak")) }),
      ],
      ...ofEachBuild(setup, "native", (build) => ours(build).gigaflops),
      ...ofEachBuild(setup, "wasm", ({ path }) => inPage("kernels", path)),
    ]);
    const software = [
      numpyVersion,
      ...peerVersions,
      `native kernels in ${ours(thisBuild).instructionSet}`,
    ];
    return { figures, software };
  });

export const kernels: Part = {
  name: "kernels",
  needs: ["native", "browser", "python"],
  measure,
  table: (show, names) => [
    ["GFLOPS", "Native", "Of its peak", "WebAssembly", "Of its peak"],
    ["The platform's peak", ...platforms.flatMap((on) => [show(`peak of ${on}`, plain), ""])],
    ...names
      .flatMap((name) => name.match(/^native (.*)/)?.[1] ?? [])
      .map((shape) => [
        shape,
        ...platforms.flatMap((on) => [
          show(`${on} ${shape}`, plain),
          show((figure) => figure(`${on} ${shape}`) / figure(`peak of ${on}`), percent),
        ]),
      ]),
  ],
};
