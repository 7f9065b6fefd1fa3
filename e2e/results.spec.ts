import { expect } from "@playwright/test";
import { type Table, textOf } from "../bench/continual/cells.ts";
import { accuracyOf } from "../bench/continual/figures.ts";
import type { Job } from "../bench/continual/jobs.ts";
import reported from "../bench/continual/published.json" with { type: "json" };
import { runsOf, savedRuns } from "../bench/continual/runs.ts";
import { allRows, tables } from "../bench/continual/tables.ts";
import { percent } from "../bench/harness/part.ts";
import { figure, open, test } from "./fixtures.ts";
import { boxOf } from "./hand.ts";

const percentOf = (row: string) => {
  const { row: of, seeds } = allRows.find((job) => job.row.id === row) as Job;
  return percent(accuracyOf(runsOf(savedRuns(), of, seeds)).mean);
};

/** A cell of a table of the docs, without its spread and the published figure. */
function inDocs(name: string, line: string, column: number): string {
  const table = tables.find((each) => each.name === name) as Table;
  const cells = textOf(table, savedRuns()).find(([title]) => title === line);
  const figure = cells?.[column]?.split(" ")[0];
  if (!figure) throw new Error(`the table ${name} has no line '${line}'`);
  return figure;
}

test("the figures show our results, beside the article's, after a failed download too", async ({
  page,
  context,
  hand,
}) => {
  await context.route("**/results.json", (route) => route.abort());
  await open(page);
  const leads = figure(page, "Lead over a rival");
  await boxOf(leads);
  await expect(leads.getByRole("alert")).toContainText("no connection");
  await context.unroute("**/results.json");
  await hand.press("Try again", leads);
  await expect(leads.getByTestId("lead").first()).toContainText("published +0.5");
  const lead = inDocs("figure-5", "Atlas, calibrated vote", 2);
  await expect(leads.getByTestId("lead").nth(1)).toContainText(`paper ${lead}`);
  await leads.getByLabel("Rival", { exact: true }).selectOption("derpp-buffer-5120");
  await expect(leads.getByTestId("lead").first()).toContainText("published +4.4");

  const memory = figure(page, "Accuracy against memory");
  const row = "split-mnist/derpp-buffer-500";
  await memory.getByLabel("Benchmark", { exact: true }).selectOption("split-mnist");
  const { x, y, width } = await boxOf(memory.getByTestId("derpp-buffer-500").last());
  await hand.drag([{ x: x + width / 2, y: y + width / 2 }]);
  await expect(memory.getByTestId("readout")).toContainText(`Ours: ${percentOf(row)}%`);
  await expect(memory.getByTestId("readout")).toContainText(
    `Published: ${percent(reported[row].accuracy)}%`,
  );

  await memory.getByLabel("Method", { exact: true }).selectOption("sgd");
  await expect(memory.locator(".plot .note")).toHaveText("SGD");

  const table = figure(page, "All six benchmarks");
  const cells = table.getByRole("row", { name: "DER++ (500)" }).getByRole("cell");
  await expect(cells.nth(2)).toHaveText(
    new RegExp(`^${percentOf(row)}.*${percent(reported[row].accuracy)}`),
  );
  const rotated = table.getByRole("row", { name: "Neuron, paper" }).getByRole("cell").nth(1);
  await expect(rotated).toContainText(`${inDocs("table-1", "Atlas, calibrated vote", 2)} ±`);
  await expect(rotated.locator("small").first()).toBeVisible();
  const order = () => table.getByRole("rowheader").allInnerTexts();
  const before = await order();
  await hand.press("Rotated MNIST", table);
  await expect.poll(order).not.toEqual(before);

  const hundred = figure(page, "A hundred worlds");
  await hundred.getByRole("slider").fill("20");
  await expect(hundred.getByRole("columnheader", { name: "After 20" })).toBeVisible();
  await expect(hundred.getByRole("row", { name: "DER++" })).toContainText("73.9");
  await expect(hundred.locator(".plot text").filter({ hasText: /^Lookup \(/ })).toHaveCount(3);
  const marks = await hundred.locator(".plot .mark").count();
  await hand.tap(hundred.getByLabel("Plot replay too"));
  await expect.poll(() => hundred.locator(".plot .mark").count()).toBeLessThan(marks);

  const photographs = figure(page, "Accuracy on photographs");
  await boxOf(photographs);
  const onTestSet = inDocs("photographs", "Split CIFAR-10, default layer", 3);
  await expect(photographs.getByTestId("readout")).toContainText(`test set: ${onTestSet}%`);
});
