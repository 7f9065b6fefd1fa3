// What the shortcuts of `predict` change, against exhaustive scoring. Nothing here is timed.
import {
  type Figures,
  inTurns,
  type Part,
  presets,
  type Setup,
  type Trial,
  thisBuild,
} from "../part.ts";
import { inThousand, probability } from "../units.ts";
import { baseSize, workload } from "../workload.ts";

const kept = (figures: Figures): Figures =>
  Object.fromEntries(Object.entries(figures).filter(([name]) => /changed|moved/.test(name)));

const trialsOf = (setup: Setup): Trial[] =>
  presets.flatMap((preset) =>
    [1, 20].map(
      (worlds): Trial => [
        `MNIST, ${preset}, ${worlds === 1 ? "one world" : `${worlds} worlds`}`,
        () => kept(workload(thisBuild, setup, preset, { ...baseSize, worlds }, "shortcuts")),
      ],
    ),
  );

export const shortcuts: Part = {
  name: "shortcuts",
  needs: ["native"],
  measure: async (setup) => ({ figures: await inTurns(1, trialsOf(setup)), software: [] }),
  table: (show, names) => [
    ["", "Answers changed, in 1,000", "Largest change of a probability"],
    ...names
      .flatMap((name) => name.match(/(.*) changed$/)?.[1] ?? [])
      .map((trial) => [
        trial,
        show(`${trial} changed`, inThousand),
        show(`${trial} moved`, probability),
      ]),
  ],
};
