// The README's table: a few figures of docs/results.md.
import published from "../../results/published.json" with { type: "json" };
import { bestPublished, millions, percent, titleOf } from "./cells.ts";
import { show } from "./docs.ts";
import { accuracyOf } from "./figures.ts";
import { paddedTable, withMarkedTables } from "./markdown.ts";
import { type Options, row } from "./rows.ts";
import type { Run, Store } from "./store.ts";
import { allRows } from "./tables.ts";

/** The accuracy of plus, and its number of seeds. */
function ours(store: Store, benchmark: string, options?: Options, note = ""): string[] {
  const of = row(benchmark, "atlas-plus", options);
  const seeds = allRows.find((job) => job.row.id === of.id)?.seeds;
  if (!seeds) throw new Error(`the README shows ${of.id}, which is in no table of the docs`);
  const text = (runs: Run[]) => `${percent(accuracyOf(runs).mean)}%${note}`;
  return [show({ rows: [of], show: text }, seeds, store), `${seeds}`];
}

function headline(store: Store): string[][] {
  const stream = (benchmark: string, note = "") => [
    titleOf(benchmark) + note,
    `${bestPublished(benchmark)}%`,
    ...ours(store, benchmark),
  ];
  // The article's smallest model that stores no less than ours.
  const { floats } = published["split-cifar10/lda-directions-1024"];
  return [
    ["Stream", "The article's best", "Our `plus` neuron", "Seeds"],
    ...["permuted-mnist", "rotated-mnist", "permuted-kmnist"].map((benchmark) =>
      stream(benchmark, ", 20 worlds"),
    ),
    stream("split-fashion"),
    [
      `Split CIFAR-10, in ${millions(floats)} floats`,
      `${bestPublished("split-cifar10", floats)}% (validation)`,
      ...ours(store, "split-cifar10", { "test-set": true }, " (test)"),
    ],
  ];
}

/** Biome formats the README, and wants a blank line on each side of a table. */
export const withHeadline = (page: string, store: Store) =>
  withMarkedTables(page, new Map([["headline", `\n${paddedTable(headline(store))}\n`]]));
