// The parts that native/stopwatch.cpp measures.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findDataSet, provide } from "../continual/data.ts";
import { execute, inPython, root, run } from "../harness/commands.ts";
import { order, ours, percent, publish } from "../harness/part.ts";
import { inTurns } from "./rounds.ts";
import { inThousand, megabytes, microseconds, times } from "./units.ts";

export const presets = ["paper", "plus"] as const;
export const mnist = () => provide(findDataSet("mnist"));

type Kind = (typeof presets)[number] | "embeddings";
type Cost = "learn" | "batched" | "alone" | "turn" | "accuracy" | "bytes" | "peakBytes";
type Change = "labels" | "familiar" | "usuallyMoved" | "mostMoved" | "exhaustive";
type Figures = Record<Cost | Change, number>;

const clinc = () => join(order().cache, "speed-clinc150");

const python = (script: string) =>
  execute(...inPython([join(import.meta.dirname, script), clinc()]));

/** Builds it and writes its data, so that neither disturbs a measurement. */
async function stopwatch({ embeddings }: { embeddings: boolean }) {
  run("cmake", ["--build", join(root, "build/native"), "--target", "stopwatch"]);
  mkdirSync(clinc(), { recursive: true });
  if (embeddings) python("clinc.py");
  const digits = await mnist();
  return (kind: Kind, size: number, threads = 1, job = "times") =>
    (): Figures => {
      const words = [kind === "embeddings" ? clinc() : digits, kind, size, threads, job];
      return JSON.parse(
        execute(join(root, "build/native/benchmarks/stopwatch"), words.map(String)),
      );
    };
}

const COSTS: [title: string, Cost, (value: number) => string][] = [
  ["Learning", "learn", microseconds],
  ["`predict` in a batch", "batched", microseconds],
  ["`predict` alone", "alone", microseconds],
  ["A turn", "turn", microseconds],
  ["Accuracy, %", "accuracy", percent],
  ["File", "bytes", megabytes],
  ["Peak memory", "peakBytes", megabytes],
];

const costTable = (corner: string, names: string[], of: (name: string, cost: Cost) => number) => [
  [corner, ...COSTS.map(([title]) => title)],
  ...names.map((name) => [
    name,
    ...COSTS.map(([, cost, unit]) => (Number.isNaN(of(name, cost)) ? "" : unit(of(name, cost)))),
  ]),
];

export async function embeddings() {
  const trial = await stopwatch({ embeddings: true });
  const trials = {
    "100": trial("embeddings", 100),
    "150": trial("embeddings", 150),
    "150, FAISS": (): Figures => JSON.parse(python("search.py")),
    "1,000": trial("embeddings", 1000),
  };
  const of = await inTurns(trials);
  const requirement = readFileSync(join(import.meta.dirname, "requirements.txt"), "utf8");
  const figure = (name: string, cost: Cost) =>
    of((round) => round[name as keyof typeof trials][cost]);
  publish(
    "embeddings",
    costTable("Classes", Object.keys(trials), figure),
    requirement.trim().replace("==", " "),
  );
  const overPeer = (way: Cost) => times(of((it) => it["150, FAISS"][way] / it[150][way]));
  publish("embeddings-ratios", [
    ["", "Ratio"],
    ["Speed over FAISS's, in a batch", overPeer("batched")],
    ["Speed over FAISS's, alone", overPeer("alone")],
    [
      "Cost of one `predict`, 1,000 classes over 100",
      times(of((it) => it["1,000"].alone / it[100].alone)),
    ],
    ["Cost of a turn over one `predict`", times(of((it) => it[150].turn / it[150].alone))],
  ]);
}

export async function worlds() {
  const trial = await stopwatch({ embeddings: false });
  const of = await inTurns({ paper: trial("paper", 1), plus: trial("plus", 1) });
  const figures: Record<string, (cost: Cost) => number> = {};
  for (const preset of presets) {
    figures[`${preset}, 1`] = (cost) => of((round) => round[preset][cost]);
    for (const count of [20, 100]) {
      const measured = await ours(`${preset}, ${count}`, trial(preset, count));
      figures[`${preset}, ${count}`] = (cost) => measured[cost];
    }
  }
  publish(
    "worlds",
    costTable("Worlds", Object.keys(figures), (name, cost) => figures[name]?.(cost) as number),
  );
  const turn = (preset: "paper" | "plus") => times(of((it) => it[preset].turn / it[preset].alone));
  publish("turns", [
    ["In one world", ...presets],
    ["Cost of a turn over one `predict`", ...presets.map(turn)],
  ]);
}

export async function threads() {
  const trial = await stopwatch({ embeddings: true });
  const rows = [["Two threads' speed over one's", "Learning", "`predict` in a batch"]];
  for (const [kind, size] of [
    ["paper", 2],
    ["plus", 2],
    ["embeddings", 150],
  ] as const) {
    const of = await inTurns({ one: trial(kind, size, 1), two: trial(kind, size, 2) }, kind);
    const ratio = (cost: Cost) => of(({ one, two }) => one[cost] / two[cost]);
    if (ratio("accuracy") !== 1) throw new Error(`threads changed the accuracy of ${kind}`);
    rows.push([kind, times(ratio("learn")), times(ratio("batched"))]);
  }
  publish("threads", rows);
}

export async function shortcuts() {
  const trial = await stopwatch({ embeddings: true });
  const cases: [string, Kind, number][] = [
    ...presets.flatMap((preset): [string, Kind, number][] => [
      [`${preset}, one world`, preset, 1],
      [`${preset}, 20 worlds`, preset, 20],
    ]),
    ["embeddings, 150 classes", "embeddings", 150],
    ["embeddings, 1,000 classes", "embeddings", 1000],
  ];
  const rows = [
    [
      "",
      "Speed-up",
      "Other label, in 1,000",
      "Other `familiar`, in 1,000",
      "Probability moved, 99% under",
      "At most",
    ],
  ];
  for (const [name, kind, size] of cases) {
    const it = await ours(name, trial(kind, size, 1, "shortcuts"));
    rows.push([
      name,
      times(it.exhaustive / it.batched),
      ...[it.labels, it.familiar].map(inThousand),
      ...[it.usuallyMoved, it.mostMoved].map((change) => change.toFixed(3)),
    ]);
  }
  publish("shortcuts", rows);
}
