// The flowers, and the noise that is not noise.
import { expect, type Locator } from "@playwright/test";
import { figure, open, pixelsOf, test } from "./fixtures.ts";
import { boxOf } from "./hand.ts";
import { command, finish, playToEnd } from "./racing.ts";

/** The share of a square picture's ink that lies in its middle half, across and down. */
async function inkInMiddle(picture: Locator) {
  const pixels = await pixelsOf(picture);
  const side = Math.sqrt(pixels.length);
  const isMiddle = (place: number) => Math.abs(place / side - 0.5) < 0.25;
  const sum = (values: number[]) => values.reduce((total, value) => total + value);
  return sum(pixels.filter((_, at) => isMiddle(at % side) && isMiddle(at / side))) / sum(pixels);
}

test("a petal morphs the digit, by hand and by keyboard", async ({ page, hand }) => {
  await open(page);
  const flowers = figure(page, "Charts as flowers");
  await hand.press("Chart of 7", flowers);
  const heart = flowers.getByRole("img", { name: "The chart of 7" });
  const petal = flowers.getByRole("slider", { name: "Direction 1", exact: true });
  await expect(flowers.getByRole("slider")).toHaveCount(16);
  const mean = await pixelsOf(heart);

  const { x, y, width } = await boxOf(petal);
  await hand.drag([0, 25, 50].map((up) => ({ x: x + width / 2, y: y + width / 2 - up })));
  await expect(petal).toHaveAttribute("aria-valuenow", "3");
  await expect.poll(() => pixelsOf(heart)).not.toEqual(mean);

  await hand.press("Back to the mean");
  await expect.poll(() => pixelsOf(heart)).toEqual(mean);
  await petal.press("ArrowDown");
  await expect(petal).toHaveAttribute("aria-valuenow", "-0.5");
  await expect.poll(() => pixelsOf(heart)).not.toEqual(mean);
});

test("a flower grows while the race runs", async ({ page, hand }) => {
  await open(page, "?plan=1x5");
  const flowers = figure(page, "Charts as flowers");
  const petal = flowers.getByRole("slider", { name: "Direction 1", exact: true }).locator("canvas");
  await boxOf(flowers);
  await command(page, hand, "Step");
  await boxOf(flowers);
  await expect(flowers.getByTestId("grown-from")).toHaveText(/from \d\d images/);
  const { width } = await boxOf(petal);

  await playToEnd(page, hand);
  await boxOf(flowers);
  await expect(flowers.getByTestId("grown-from")).toHaveText(/from 1\d\d images/);
  expect((await boxOf(petal)).width).toBeGreaterThan(width * 1.1);
});

test("a pulled petal goes back when its page is replaced @mouse", async ({ page, hand }) => {
  await open(page, "?plan=1x5");
  await command(page, hand, "Step");
  const flowers = figure(page, "Charts as flowers");
  const petal = flowers.getByRole("slider", { name: "Direction 1", exact: true });
  await boxOf(flowers);
  await expect(flowers.getByTestId("grown-from")).toHaveText(/from \d\d images/);
  const petals = await flowers.getByRole("slider").count();
  await expect(flowers.getByTestId("grown-from")).toContainText(`${petals} petals`);
  await petal.press("End");
  await expect(petal).toHaveAttribute("aria-valuenow", "3");
  await command(page, hand, "Reset");
  await boxOf(flowers);
  await expect(flowers.getByLabel("Page")).toHaveValue("The pad, page 1");
  await expect(petal).toHaveAttribute("aria-valuenow", "0");
});

test("a shuffled page's pixels go back to form digits", async ({ page, hand }) => {
  await open(page, "?plan=1x4-2x5");
  const noise = figure(page, "Noise that is not noise");
  await hand.press("Train on one", noise);
  await finish(page);
  const one = noise.getByRole("img", { name: "The mean of 1" });
  expect(await inkInMiddle(one)).toBeLessThan(0.45);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await hand.press("Put them back");
  await expect(noise.getByRole("slider")).toHaveValue(/^[1-9]\d$/);
  await expect(noise.getByRole("slider")).toHaveValue("100");
  expect(await inkInMiddle(one)).toBeGreaterThan(0.65);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await hand.press("Shuffle them");
  expect(await noise.getByRole("slider").inputValue()).toBe("0");
});
