// The README's table: a few figures from the generated tables of the docs.
import { readFileSync } from "node:fs";
import published from "./results/published.json" with { type: "json" };
import { bestPublished, millions, percent, titleOf } from "./cells.ts";
import { show } from "./docs.ts";
import { accuracyOf } from "./figures.ts";
import { cellsOf, paddedTable, withMarkedTables } from "../harness/markdown.ts";
import { type Options, row } from "./rows.ts";
import type { Run, Store } from "./store.ts";
import { allRows } from "./tables.ts";

/** The accuracy of plus. */
function ours(store: Store, benchmark: string, options?: Options, note = ""): string {
  const of = row(benchmark, "atlas-plus", options);
  const seeds = allRows.find((job) => job.row.id === of.id)?.seeds;
  if (!seeds) throw new Error(`the README shows ${of.id}, which is in no table of the docs`);
  const text = (runs: Run[]) => `${percent(accuracyOf(runs).mean)}%${note}`;
  return show({ rows: [of], show: text }, seeds, store);
}

/** A line of a page's table of accuracies: the neuron's figure, then the best of its peers'. */
function againstPeers(
  page: string,
  line: string,
  neuron: string,
  firstPeer: string,
  table = "accuracy",
): string[] {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), "utf8");
  const [header = [], ...body] = cellsOf(text, table);
  const cells = body.find(([title]) => title === line);
  if (!cells) throw new Error(`the README shows '${line}', which docs/${page} lacks`);
  const peers = cells.slice(header.indexOf(firstPeer)).map(Number);
  const best = header.indexOf(firstPeer) + peers.indexOf(Math.max(...peers));
  return [`${cells[header.indexOf(neuron)]}%`, `${cells[best]}%`, `${header[best]}`];
}

function headline(store: Store): string[][] {
  const stream = (benchmark: string, note: string) => [
    `[${titleOf(benchmark)}](docs/results.md), ${note}`,
    ours(store, benchmark),
    `${bestPublished(benchmark)}%`,
    "The article's best",
  ];
  // The article's smallest model that stores no less than ours.
  const { floats } = published["split-cifar10/lda-directions-1024"];
  return [
    ["Accuracy on", "Neuron", "Best peer", "Which"],
    [
      "[Embeddings](docs/embeddings.md), four sets at four sizes",
      ...againstPeers("embeddings.md", "Mean", "Neuron", "Class means"),
    ],
    [
      "[Embeddings](docs/embeddings.md), thirteen uneven jobs",
      ...againstPeers(
        "embeddings.md",
        "Mean of the jobs",
        "Neuron",
        "Logistic regression",
        "uneven",
      ),
    ],
    [
      "[Tables](docs/tables.md), nineteen",
      ...againstPeers("tables.md", "Mean", "Neuron", "Forest"),
    ],
    [
      "[Drifting streams](docs/follow.md), eight",
      ...againstPeers("follow.md", "Mean of the 8 generators", "`follow`", "Last label"),
    ],
    stream("permuted-mnist", "20 worlds in turn"),
    stream("split-fashion", "two classes at a time"),
    [
      `[Split CIFAR-10](docs/results.md#photographs), in ${millions(floats)} floats`,
      ours(store, "split-cifar10", { "test-set": true }, " (test)"),
      `${bestPublished("split-cifar10", floats)}% (validation)`,
      "The article's best",
    ],
  ];
}

/** Biome formats the README, and wants a blank line on each side of a table. */
export const withHeadline = (page: string, store: Store) =>
  withMarkedTables(page, new Map([["headline", `\n${paddedTable(headline(store))}\n`]]));
