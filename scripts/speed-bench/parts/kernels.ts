// Our product kernels against the best that others reach on the same platform.
import { join } from "node:path";
import { inChromium, peerVersions } from "../chromium.ts";
import { type Figures, leastOf, type Part, runNative, type Setup } from "../part.ts";
import { numpyVersion, pythonNeeds, runPython } from "../python.ts";
import { percent, plain } from "../units.ts";

const platforms = ["native", "wasm"];

/** GFLOPS to seconds for 10⁹ operations, or back: `leastOf` keeps the least. */
const inverted = (figures: Figures): Figures =>
  Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, 1 / value]));

const measure = (setup: Setup) =>
  inChromium(async (inPage) => {
    const sgemm = () => Number(runPython(setup, 1, join(import.meta.dirname, "../sgemm.py")));
    const ours = () =>
      runNative<{ instructionSet: string; gigaflops: Figures }>("benchmarks/kernel_speed");
    const least = await leastOf(setup.rounds, {
      "peak of": async () => inverted({ native: sgemm(), ...(await inPage("peak")) }),
      native: () => inverted(ours().gigaflops),
      wasm: async () => inverted(await inPage("kernels")),
    });
    const software = [
      numpyVersion(setup),
      ...peerVersions,
      `native kernels in ${ours().instructionSet}`,
    ];
    return { figures: inverted(least), software };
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
