import { expect, type Page } from "@playwright/test";
import { button, numberIn, test } from "./fixtures.ts";
import { DRAWINGS, draw } from "./hand.ts";

const figureOn = (page: Page) => page.getByRole("figure", { name: "Training live" });

/** Waits until the worker has done all that was asked, testing included. */
const settled = (page: Page) => expect(page.locator("[aria-busy=true]")).toHaveCount(0);

async function press(page: Page, name: string) {
  await button(figureOn(page), name).click();
  await settled(page);
}

async function imagesShown(page: Page) {
  const [tally = ""] = await page.getByTestId("tally").allInnerTexts();
  return Number.parseInt(tally.replaceAll(",", ""), 10) || 0;
}

async function playPast(page: Page, images: number) {
  await button(figureOn(page), "Play").click();
  await expect.poll(() => imagesShown(page), { timeout: 60_000 }).toBeGreaterThan(images);
  await press(page, "Pause");
}

test.beforeEach(({ page }) => page.goto("./"));

test("trains through a fork while the first world holds and the pad answers", async ({ page }) => {
  const figure = figureOn(page);
  const pages = figure.getByTestId("page");
  const accuracy = (world: number) => numberIn(figure.getByTestId("accuracy").nth(world));

  await playPast(page, 6000);
  await expect(pages).toHaveCount(1);
  await expect(figure.getByTestId("tally")).toContainText(/[1-9][\d,]* images per second/);
  const before = await accuracy(0);
  expect(before).toBeGreaterThan(93);

  await press(page, "New world");
  expect(await accuracy(1)).toBeLessThan(30);
  await expect(pages).toHaveCount(1);

  await button(figure, "Play").click();
  await expect(pages).toHaveCount(2);
  await expect(figure.getByText("fork", { exact: true })).toBeVisible();
  const firstPage = await pages.first().innerText();
  await draw(page, DRAWINGS[7]);
  await expect(page.getByTestId("prediction")).toHaveText("7");
  await expect.poll(() => accuracy(1)).toBeGreaterThan(90);
  await press(page, "Pause");

  expect(Math.abs((await accuracy(0)) - before)).toBeLessThanOrEqual(0.5);
  expect(await pages.first().innerText()).toBe(firstPage);
  await expect(pages).toHaveCount(2);
});

test("the article's preset forks on the third unfamiliar batch", async ({ page }) => {
  const figure = figureOn(page);
  await figure.getByLabel("Preset").selectOption("paper");
  await playPast(page, 2500);
  await press(page, "New world");
  for (const event of ["Unfamiliar", "Unfamiliar", "forked page 2"]) {
    await expect(figure.getByTestId("page")).toHaveCount(1);
    await press(page, "Step");
    await expect(figure.getByRole("status")).toContainText(event);
  }
  await expect(figure.getByTestId("page")).toHaveCount(2);
});

test("a step is one batch, and reset starts afresh even while playing", async ({ page }) => {
  const figure = figureOn(page);
  await press(page, "Step");
  await press(page, "Step");
  expect(await imagesShown(page)).toBe(512);

  await button(figure, "Play").click();
  await press(page, "Reset");
  await expect(figure.getByTestId("page")).toHaveCount(0);
  await press(page, "Step");
  await expect(figure.getByTestId("page")).toContainText("256 images");
});

test("a damaged shard stops training, and trying again loses nothing", async ({
  page,
  context,
}) => {
  const figure = figureOn(page);
  await context.route("**/train-1.shard", (route) => route.fulfill({ body: "not a shard" }));
  await button(figure, "Play").click();
  await expect(figure.getByRole("alert")).toContainText("train-1.shard arrived damaged");
  await expect(figure.getByTestId("page")).toContainText("2,048 images");

  await context.unroute("**/train-1.shard");
  await button(figure, "Try again").click();
  await expect.poll(() => imagesShown(page)).toBeGreaterThan(2048);
  await expect(figure.getByTestId("page")).toHaveCount(1);
});

test("a failure to start can be tried again", async ({ page, context }) => {
  await context.route("**/test.shard", (route) => route.fulfill({ status: 404 }));
  await press(page, "Step");
  await expect(page.getByRole("alert")).toContainText("HTTP 404");

  await context.unroute("**/test.shard");
  await press(page, "Try again");
  expect(await imagesShown(page)).toBe(256);
});
