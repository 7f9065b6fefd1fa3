// The site without its server, and across a deploy.
import { expect, type Page } from "@playwright/test";
import { DIGITS, SYMBOLS } from "./drawings.ts";
import { figure, open } from "./fixtures.ts";
import { boxOf, Hand } from "./hand.ts";
import { test } from "./hosted.ts";
import { lessons, teach } from "./lessons.ts";
import { command, controls, imagesShown } from "./racing.ts";

async function firstVisit(page: Page) {
  await open(page);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

const scriptOf = (page: Page) => page.locator("script[src]").getAttribute("src");

test("works without a network after the first visit @mouse", async ({ page, hand, host }) => {
  await firstVisit(page);
  await command(page, hand, "Step");
  host.stop();

  await page.goto("./?seed=1");
  await hand.draw(DIGITS[2]);
  await expect(page.getByTestId("prediction")).toHaveText("2");
  await command(page, hand, "Step");
  expect(await imagesShown(page)).toBe(256);
  await boxOf(figure(page, "Lead over a rival"));
  await expect(page.getByTestId("lead")).toHaveCount(6);
});

test("opens whole from a server that fails or hangs @mouse", async ({ page, host }) => {
  await firstVisit(page);
  for (const state of ["busy", "silent"] as const) {
    host.state = state;
    await open(page, `?after=${state}`);
    // The first visit never scrolled to these.
    await boxOf(page.getByTestId("digit-accuracy"));
    await expect(page.getByTestId("now")).toContainText("%");
    await boxOf(figure(page, "The map of prototypes"));
    await expect(page.getByRole("img", { name: /small patches/ })).toBeVisible();
  }
});

test("an open page outlives a deploy, and a new tab gets the new page @mouse", async ({
  page,
  context,
  host,
}) => {
  await firstVisit(page);
  host.deploy();
  const newTab = await context.newPage();
  await open(newTab);
  expect(await scriptOf(newTab)).toContain("v2-");
  await expect
    .poll(() => newTab.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting))
    .toBe(true);

  host.deploy();
  for (const [tab, version] of [
    [page, "v1-"],
    [newTab, "v2-"],
  ] as const) {
    await tab.bringToFront();
    await command(tab, new Hand(tab, false), "Step");
    expect(await imagesShown(tab)).toBe(256);
    expect(await scriptOf(tab)).toContain(version);
  }
});

test.describe("without a service worker", () => {
  test.use({ serviceWorkers: "block" });

  test("trying again after a deploy loads the new page @mouse", async ({ page, hand, host }) => {
    await open(page, "?seed=1");
    await teach(page, hand, "heart", SYMBOLS.heart);
    host.deploy();
    await hand.press("Step", controls(page));
    await expect(page.getByRole("alert")).toContainText("The site has been updated");
    await Promise.all([page.waitForEvent("load"), hand.press("Try again")]);
    await expect(lessons(page)).toHaveCount(1);
    await command(page, hand, "Step");
    expect(await imagesShown(page)).toBe(256);
    expect(page.url()).toContain("seed=1");
  });
});
