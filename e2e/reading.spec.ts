import { expect } from "@playwright/test";
import { DIGITS, SCRIBBLE } from "./drawings.ts";
import { figure, inkIn, open, test } from "./fixtures.ts";
import { button } from "./hand.ts";

const NAME = "Reading a digit";

test.beforeEach(({ page }) => open(page));

test("reads drawn digits, doubts a scribble, and gives no answer for an empty pad", async ({
  page,
  hand,
}) => {
  const prediction = page.getByTestId("prediction");
  const seen = page.getByRole("img", { name: "28 by 28 pixels" });
  for (const [digit, strokes] of Object.entries(DIGITS)) {
    await expect(prediction).toBeEmpty();
    expect(await inkIn(seen)).toBe(0);
    await hand.draw(strokes);
    await expect(prediction).toHaveText(digit);
    await expect(page.getByTestId("confidence")).toContainText("sure");
    expect(await inkIn(seen)).toBeGreaterThan(0);
    await hand.press("Clear", figure(page, NAME));
  }
  await hand.draw(SCRIBBLE);
  await expect(page.getByTestId("confidence")).toContainText("Unfamiliar");
});

test("the pad and its answer are on the first screen, which no stroke moves", async ({
  page,
  hand,
}) => {
  const pad = await page.getByTestId("pad").boundingBox();
  const { x = 0, y = 0, width = 0 } = pad ?? {};
  // Upwards, which is the way a finger could scroll the page.
  await hand.drag([0.85, 0.5, 0.15].map((down) => ({ x: x + width / 2, y: y + width * down })));
  await expect(page.getByTestId("prediction")).toHaveText("1");
  await expect(page.getByTestId("prediction")).toBeInViewport({ ratio: 1 });
  await expect(page.getByTestId("pad")).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => scrollY)).toBe(0);

  // A stroke that ends outside the pad, and one that is a single dot.
  await hand.press("Clear", figure(page, NAME));
  await hand.draw([[15, 104].map((y) => [50, y])]);
  await expect(page.getByTestId("prediction")).toHaveText("1");
  await hand.press("Undo", figure(page, NAME));
  await expect(page.getByTestId("prediction")).toBeEmpty();
  await hand.draw([[[50, 50]]]);
  await expect(page.getByTestId("prediction")).toHaveText(/^\d$/);
});

test("answers before the pen is lifted, and undoes a stroke at a time", async ({ page, hand }) => {
  const prediction = page.getByTestId("prediction");
  await hand.draw(DIGITS[4].slice(1), "pad", () => expect(prediction).toHaveText("1"));
  await hand.draw(DIGITS[4].slice(0, 1), "pad", () => expect(prediction).toHaveText("4"));
  await hand.press("Undo", figure(page, NAME));
  await expect(prediction).toHaveText("1");
  await hand.press("Sample 8", figure(page, NAME));
  await expect(prediction).toHaveText("8");
  await hand.press("Undo", figure(page, NAME));
  await expect(prediction).toHaveText("1");
  await hand.press("Undo", figure(page, NAME));
  await expect(prediction).toBeEmpty();
  await expect(button(figure(page, NAME), "Undo")).toBeDisabled();
});

test("every sample is read by keyboard, with scores that add up @mouse", async ({ page }) => {
  await button(figure(page, NAME), "Read a picture").focus();
  for (const digit of "0123456789") {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect(page.getByTestId("prediction")).toHaveText(digit);
    await expect(page.getByTestId("confidence")).toContainText("sure");
  }

  const costs = (text: string | null) => text?.match(/\d+\.\d/g)?.map(Number) ?? [];
  const totals: number[] = [];
  for (const row of await page.getByTestId("scores").getByRole("row").all()) {
    const [chart = NaN, landmark = NaN] = costs(await row.getByRole("img").getAttribute("title"));
    const [total = NaN] = costs(await row.getByRole("cell").last().innerText());
    expect(Math.abs(chart + landmark - total)).toBeLessThan(0.16);
    totals.push(total);
  }
  expect(totals).toHaveLength(10);
  expect(totals.indexOf(Math.min(...totals))).toBe(9);
});
