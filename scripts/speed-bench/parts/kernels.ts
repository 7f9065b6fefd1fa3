// Our product kernels against the best that others reach on the same platform.
import { join } from "node:path";
import { inChromium, peerVersions } from "../chromium.ts";
import { type Figures, medianOf, type Part, runNative, type Setup } from "../part.ts";
import { numpyVersion, pythonNeeds, runPython } from "../python.ts";
import { percent, plain } from "../units.ts";

const platforms = ["native", "wasm"];

const measure = (setup: Setup) =>
  inChromium(async (inPage) => {
    const sgemm = () => Number(runPython(setup, 1, join(import.meta.dirname, "../sgemm.py")));
    const ours = () =>
      runNative<{ instructionSet: string; gigaflops: Figures }>("benchmarks/kernel_speed");
    const figures = await medianOf(setup.rounds, {
      "peak of": async () => ({ native: sgemm(), ...(await inPage("peak")) }),
      native: () => ours().gigaflops,
      wasm: () => inPage("kernels"),
    });
    const software = [
      numpyVersion(setup),
      ...peerVersions,
      `native kernels in ${ours().instructionSet}`,
    ];
    return { figures, software };
  });

export const kernels: Part = {
  name: "kernels",
  needs: (setup) => ["native", "browser", ...pythonNeeds(setup)],
  measure,
  table: (figure, names) => [
    ["GFLOPS", "Native", "Of its peak", "WebAssembly", "Of its peak"],
    ["The platform's peak", ...platforms.flatMap((on) => [plain(figure(`peak of ${on}`)), ""])],
    ...names
      .flatMap((name) => name.match(/^native (.*)/)?.[1] ?? [])
      .map((shape) => [
        shape,
        ...platforms.flatMap((on) => {
          const speed = figure(`${on} ${shape}`);
          return [plain(speed), percent(speed / figure(`peak of ${on}`))];
        }),
      ]),
  ],
  targets: [],
};
