import { expect } from "@playwright/test";
import { button, inkIn, test } from "./fixtures.ts";
import { DRAWINGS, draw, onPad, press, SCRIBBLE } from "./hand.ts";

test.beforeEach(async ({ page }) => {
  await page.goto("./");
  await expect(page.getByTestId("scores")).toBeVisible();
});

test("reads drawn digits, and gives no answer for an empty pad", async ({ page }) => {
  const prediction = page.getByTestId("prediction");
  const seen = page.getByRole("img", { name: "28 by 28 pixels" });
  for (const [digit, strokes] of Object.entries(DRAWINGS)) {
    await expect(prediction).toBeEmpty();
    expect(await inkIn(seen)).toBe(0);
    await draw(page, strokes);
    await expect(prediction).toHaveText(digit);
    await expect(page.getByTestId("confidence")).toContainText("sure");
    expect(await inkIn(seen)).toBeGreaterThan(0);
    await button(page, "Clear").click();
  }
});

test("answers before the pen is lifted", async ({ page }) => {
  await press(page, DRAWINGS[7].join());
  await expect(page.getByTestId("prediction")).toHaveText("7");
});

test("undo takes back one stroke at a time", async ({ page }) => {
  const prediction = page.getByTestId("prediction");
  await draw(page, DRAWINGS[4].toReversed());
  await expect(prediction).toHaveText("4");
  await button(page, "Undo").click();
  await expect(prediction).toHaveText("1");
  await button(page, "Undo").click();
  await expect(prediction).toBeEmpty();
  await expect(button(page, "Undo")).toBeDisabled();
});

test("every sample is read as itself, by keyboard", async ({ page }) => {
  await button(page, "Clear").focus();
  for (const digit of "0123456789") {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect(page.getByTestId("prediction")).toHaveText(digit);
    await expect(page.getByTestId("confidence")).toContainText("sure");
  }
});

test("each class's score is the sum of its two parts, and the answer's is best", async ({
  page,
}) => {
  await button(page, "Sample 3").click();
  await expect(page.getByTestId("prediction")).toHaveText("3");
  const costs = (text: string | null) => text?.match(/\d+\.\d/g)?.map(Number) ?? [];
  const totals: number[] = [];
  for (const row of await page.getByTestId("scores").getByRole("row").all()) {
    const [chart = NaN, landmark = NaN] = costs(await row.getByRole("img").getAttribute("title"));
    const [total = NaN] = costs(await row.getByRole("cell").last().innerText());
    expect(Math.abs(chart + landmark - total)).toBeLessThan(0.16);
    totals.push(total);
  }
  expect(totals).toHaveLength(10);
  expect(totals.indexOf(Math.min(...totals))).toBe(3);
});

test("says that a scribble is unfamiliar", async ({ page }) => {
  await draw(page, SCRIBBLE);
  await expect(page.getByTestId("confidence")).toContainText("Unfamiliar");
});

test("takes a single dot, and a stroke that ends outside the pad", async ({ page }) => {
  await draw(page, ["50,50"]);
  await expect(page.getByTestId("prediction")).toHaveText(/^\d$/);
  await button(page, "Clear").click();
  await draw(page, ["50,15 50,104"]);
  await expect(page.getByTestId("prediction")).toHaveText("1");
  await expect(button(page, "Undo")).toBeEnabled();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a finger draws without scrolling, and the answer is on the first screen", async ({
    page,
    context,
  }) => {
    const device = await context.newCDPSession(page);
    // Upwards, which is the way the page could scroll.
    const points = (await onPad(page, DRAWINGS[7].join())).toReversed();
    for (const [index, point] of points.entries()) {
      const type = index === 0 ? "touchStart" : "touchMove";
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: [point] });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

    await expect(page.getByTestId("prediction")).toHaveText("7");
    await expect(page.getByTestId("prediction")).toBeInViewport({ ratio: 1 });
    await expect(page.getByTestId("pad")).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([
      0, 360,
    ]);
  });
});
