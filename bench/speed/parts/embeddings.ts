// Native answers among 100 to 1,000 classes of embeddings, against FAISS's exact search.
import { embeddingsFolder, onEmbeddings } from "../embeddings.ts";
import { type Figures, inTurns, type Lookup, type Part, type Setup, type Trial } from "../part.ts";
import { faissVersion, runPython } from "../python.ts";
import { megabytes, microseconds, milliseconds, percent } from "../units.ts";
import { memoryRatio } from "./worlds.ts";

const sizes = [100, 150, 1000];

async function measure({ rounds }: Setup) {
  const trials: Trial[] = [
    ...sizes.map(
      (size): Trial => [`${size}`, () => onEmbeddings("embeddings", size, 1, "answers")],
    ),
    ["FAISS", () => runPython<Figures>("search.py", 1, embeddingsFolder)],
    ["two threads", () => onEmbeddings("embeddings", 150, 2)],
  ];
  return { figures: await inTurns(rounds, trials), software: [faissVersion] };
}

const lines = [
  ["`predict`, in a batch", "batched", microseconds],
  ["`predict`, alone", "alone", microseconds],
  ["The same, with the best class alone", "bestAlone", microseconds],
  ["Learning a row", "learn", microseconds],
  ["The first answer after that", "firstAnswer", milliseconds],
  ["Accuracy", "accuracy", percent],
  ["Neuron", "bytes", megabytes],
  ["Peak memory", "savingPeakBytes", megabytes],
] as const;

const over = (upper: string, lower: string) => (figure: Lookup) => figure(upper) / figure(lower);

export const embeddings: Part = {
  name: "embeddings",
  needs: ["native", "python", "embeddings"],
  measure,
  table: (show) => [
    ["Classes", ...sizes.map((size) => size.toLocaleString("en")), "FAISS, 150"],
    ...lines.map(([title, key, unit]) => [
      title,
      ...[...sizes, "FAISS"].map((trial) => show(`${trial} ${key}`, unit)),
    ]),
  ],
  ratios: {
    "Native speed in batches, over FAISS's": over("FAISS batched", "150 batched"),
    "Native cost of one `predict`, 1,000 classes over 100": over("1000 alone", "100 alone"),
    "Native cost of learning a row, 1,000 classes over 100": over("1000 learn", "100 learn"),
    "Learning speed, two threads over one": over("150 learn", "two threads learn"),
    "Scoring speed, two threads over one": over("150 score", "two threads score"),
    "Peak memory, over 1.5 times the neuron plus 32 MB": (figure) =>
      Math.max(...sizes.map((size) => memoryRatio(figure, `${size}`))),
  },
};
