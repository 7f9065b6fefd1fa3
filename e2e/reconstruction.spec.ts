import { expect, type Page } from "@playwright/test";
import { button, inkIn, numberIn, test } from "./fixtures.ts";
import { DRAWINGS, draw } from "./hand.ts";

const figureOn = (page: Page) => page.getByRole("figure", { name: "Rebuilding a digit" });

test.beforeEach(async ({ page }) => {
  await page.goto("./");
  await draw(page, DRAWINGS[3]);
  await expect(page.getByLabel("First class")).toHaveValue("3");
});

test("each direction leaves less of the drawn digit unexplained", async ({ page }) => {
  const figure = figureOn(page);
  const standing = figure.getByTestId("standing");
  const unexplained = figure.getByTestId("unexplained").first();
  const leftover = figure.getByRole("img", { name: "Left over by the chart of 3" });
  await expect(standing).toContainText("the mean alone");
  const atMean = { distance: await numberIn(unexplained), ink: await inkIn(leftover) };

  let before = atMean.distance;
  for (const step of [1, 2, 3, 4, 5]) {
    await button(figure, "Next direction").click();
    await expect(standing).toContainText(`With ${step} direction`);
    const after = await numberIn(unexplained);
    expect(after).toBeLessThanOrEqual(before);
    before = after;
  }

  await figure.getByRole("slider").press("End");
  await expect(button(figure, "Next direction")).toBeDisabled();
  await expect(standing).toContainText("the chart of 3 is closer");
  expect(await numberIn(unexplained)).toBeLessThan(atMean.distance / 2);
  expect(await inkIn(leftover)).toBeLessThan(atMean.ink);
});

test("plays to the last direction and stops", async ({ page }) => {
  const figure = figureOn(page);
  await button(figure, "Play").click();
  await expect(button(figure, "Pause")).toBeVisible();
  await expect(button(figure, "Next direction")).toBeDisabled();
  await expect(button(figure, "Play")).toBeVisible();
});

test("compares any two classes, until the next drawing", async ({ page }) => {
  const [first, second] = [page.getByLabel("First class"), page.getByLabel("Second class")];
  await second.selectOption("1");
  await expect(page.getByRole("img", { name: "Rebuilt by the chart of 1" })).toBeVisible();
  await first.selectOption("1");
  await expect(second).toHaveValue("3");

  await button(page, "Sample 6").click();
  await expect(first).toHaveValue("6");
});

test("marks the direction at which one class overtakes the other", async ({ page }) => {
  const figure = figureOn(page);
  await button(page, "Clear").click();
  await expect(page.getByLabel("First class")).toHaveValue("4");
  await expect(figure.getByTestId("standing")).toContainText("the chart of 9 is closer");
  await figure.getByRole("slider").press("End");
  await expect(figure.getByTestId("standing")).toContainText("the chart of 4 is closer");
  await expect(figure.getByText("4 overtakes")).toBeVisible();
});
