// The names of results' rows, and their figures as the page compares them.
import { count } from "../ui/format";
import type { Results } from "./summary";

export const BENCHMARKS = {
  "permuted-mnist": "Permuted MNIST",
  "rotated-mnist": "Rotated MNIST",
  "split-mnist": "Split MNIST",
  "permuted-fashion": "Permuted Fashion",
  "permuted-kmnist": "Permuted KMNIST",
  "split-fashion": "Split Fashion",
};

export type Benchmark = keyof typeof BENCHMARKS;

export const CIFARS = { "split-cifar10": "Split CIFAR-10", "split-cifar100": "Split CIFAR-100" };

export const benchmarks = Object.keys(BENCHMARKS) as Benchmark[];

const METHODS: Partial<Record<string, string>> = {
  "atlas-plus": "Neuron, plus",
  atlas: "Neuron, paper",
  "atlas-hand-set": "Neuron, hand-set vote",
  lookup: "Lookup",
  derpp: "DER++",
  der: "DER",
  er: "ER",
  agem: "A-GEM",
  oewc: "Online EWC",
  si: "SI",
  lwf: "LwF",
  sgd: "SGD",
  joint: "Joint training",
  lda: "Streaming LDA",
  ridge: "Ridge regression",
};

const HUNDRED = "-worlds-100";
const PIXELS = "-input-pixels";

/** A row's method and sizes. A row with any other option is some other experiment. */
export function describeRow(row: string) {
  const [, method = "", sizes = ""] =
    row
      .replace(HUNDRED, "")
      .replace(PIXELS, "")
      .match(/^(.*?)((?:-(?:landmarks|directions|buffer|prototypes)-\d+)*)$/) ?? [];
  const title = METHODS[method];
  if (!title) return undefined;
  const numbers = ["buffer", "landmarks", "directions", "prototypes"]
    .flatMap((name) => sizes.match(`${name}-(\\d+)`)?.[1] ?? [])
    .map((size) => count(Number(size)));
  const name = numbers.length > 0 ? `${title} (${numbers.join(", ")})` : title;
  return { method, name: row.includes(PIXELS) ? `${name}, on pixels` : name };
}

export const nameOfRow = (row: string) => describeRow(row)?.name ?? row;

export const lookUp = ({ ours, published }: Results, benchmark: string, row: string) => ({
  ours: ours[`${benchmark}/${row}`],
  published: published[`${benchmark}/${row}`],
});

/** Ours is compared with our runs of the rival, and the published with the published. */
export function leadOver(results: Results, benchmark: string, row: string, rival: string) {
  const { ours, published } = lookUp(results, benchmark, row);
  const theirs = lookUp(results, benchmark, rival).published;
  return {
    ours: ours?.leads?.[rival],
    published: published && theirs && published.accuracy - theirs.accuracy,
  };
}

/** Every method on a benchmark that we or the papers have figures for. */
export function rowsOf(results: Results, benchmark: string, worlds?: 100) {
  return Object.keys({ ...results.published, ...results.ours }).flatMap((id) => {
    const [of, row = ""] = id.split("/");
    const about = describeRow(row);
    if (of !== benchmark || !about || row.includes(HUNDRED) !== (worlds === 100)) return [];
    // CIFAR's rows are scored on validation data, and some once more on the test set.
    const onTestSet = lookUp(results, benchmark, `${row}-test-set`).ours;
    return { row, ...about, ...lookUp(results, benchmark, row), onTestSet };
  });
}

export type Row = ReturnType<typeof rowsOf>[number];
