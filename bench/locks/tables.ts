// The tables of docs/locks.md.
import type { Report, Scores } from "atlas-neuron/locks";
import { mean } from "../harness/statistics.ts";
import type { FaceSet, Lab } from "./lab.ts";

const SEEDS = [0, 1, 2];
const percent = (fraction: number) => (100 * fraction).toFixed(1);
const meanOfEach = (lists: number[][]) =>
  (lists[0] ?? []).map((_, i) => mean(lists.map((list) => list[i] ?? Number.NaN)));
const byLevel = (lists: number[][]) => meanOfEach(lists).map(percent).join(" · ");

const HEADER = ["", "Accuracy, levels 1 to 5", "Mean IoU"];
const line = (title: string, runs: Scores[]) => [
  title,
  byLevel(runs.map((run) => run.accuracy)),
  byLevel(runs.map((run) => run.miou)),
];

const reports = (lab: Lab, set: FaceSet, training = "", viewing = "", own = false) =>
  SEEDS.map((seed) => lab.report(set, training, viewing, seed, own));

function withControls(lab: Lab, set: FaceSet) {
  const runs = reports(lab, set);
  const control = (name: keyof Report["controls"]) => runs.map((run) => run.controls[name]);
  return [
    HEADER,
    line("**The machine**", runs),
    line("Control: majority class", control("majority")),
    line("Control: copying the labels", control("copy")),
    line("Control: no agreement", control("noAgreement")),
    line("8 rounds in place of 2", reports(lab, set, "", "--rounds 8")),
    ...[90, 180, 270, 45].map((turn) =>
      line(`Turned by ${turn}°`, reports(lab, set, "", `--rotate ${turn}`)),
    ),
    line("On its own training face", reports(lab, set, "", "", true)),
  ];
}

function variants(lab: Lab) {
  const bare = "--no-augment --upright --steps 800";
  const paper = "--agree-every 1 --steps 800";
  return [
    HEADER,
    line("Agreement at each of 800 steps", reports(lab, "real", paper)),
    line("`--upright`", reports(lab, "real", "--upright")),
    line("The same, turned by 180°", reports(lab, "real", "--upright", "--rotate 180")),
    line("`--no-augment`", reports(lab, "real", bare)),
    line("The same, on its own face", reports(lab, "real", bare, "", true)),
  ];
}

function innerLoop(lab: Lab) {
  return [
    ["", "Disagreement, worst pair", "Misalignment, worst pair", "Pixels on valid paths"],
    ...(["real", "generated"] as const).map((set) => {
      const runs = reports(lab, set);
      const worst = (name: "disagreement" | "misalignment") =>
        Math.max(...runs.flatMap((run) => run[name])).toFixed(3);
      return [
        set === "real" ? "Face Synthetics" : "Generated",
        worst("disagreement"),
        worst("misalignment"),
        percent(mean(runs.map((run) => run.validPaths))),
      ];
    }),
  ];
}

function agreement(lab: Lab) {
  const ordeals = { Clean: "", "Noise 0.1": "--noise 0.1", "Covered 0.3": "--cover 0.3" };
  const machines = {
    "No agreement, 800 steps": "--rounds 0 --steps 800",
    "Projection, 1 neighbour, 800 steps": "--agree-every 1 --steps 800",
    "Whole vote, 4 neighbours, 800 steps":
      "--agree-every 1 --steps 800 --vote whole --neighbours 4",
    "No agreement, 2,400 steps": "--rounds 0",
  };
  return [
    ["", ...Object.keys(ordeals)],
    ...Object.entries(machines).map(([title, training]) => [
      title,
      ...Object.values(ordeals).map((viewing) =>
        (["real", "generated"] as const)
          .map((set) => reports(lab, set, `--spoil ${training}`, viewing))
          .map((runs) => percent(mean(runs.map((run) => mean(run.miou)))))
          .join(" · "),
      ),
    ]),
  ];
}

interface Toy {
  starts: {
    start: string;
    paper: number;
    median: number;
    quartiles: number[];
    everyPart: number;
  }[];
}

const toy = (lab: Lab) => [
  ["Start", "The paper", "Median", "Quartiles", "Until every part stays"],
  ...lab
    .toy<Toy>()
    .starts.map(({ start, paper, median, quartiles, everyPart }) =>
      [start, paper, median, quartiles.join(" to "), everyPart].map(String),
    ),
];

export const tablesOf = (lab: Lab) => ({
  toy: toy(lab),
  real: withControls(lab, "real"),
  generated: withControls(lab, "generated"),
  "inner-loop": innerLoop(lab),
  variants: variants(lab),
  agreement: agreement(lab),
});
