import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { digitFromStrokes, Neuron } from "atlas-neuron";
import { DIGITS, SYMBOLS, unsteadyHand } from "./drawings.ts";
import { numberIn, open, settled, test } from "./fixtures.ts";
import { boxOf } from "./hand.ts";
import { classes, desk, download, expectRead, lessons, teach } from "./lessons.ts";

const TEN = [..."0123456789"];

function mnistAccuracy(neuron: Neuron) {
  const read = (name: string) => readFileSync(`${process.env.ATLAS_MNIST}/t10k-${name}-ubyte`);
  const images = new Float32Array(read("images-idx3").subarray(16)).map((byte) => byte / 255);
  return neuron.accuracy(images, [...read("labels-idx1").subarray(8)]);
}

test.beforeEach(({ page }) => open(page));

test("one tap corrects an answer, for the next drawing too", async ({ page, hand }) => {
  const prediction = page.getByTestId("prediction");
  await hand.draw(DIGITS[7]);
  await expect(prediction).toHaveText("7");
  await hand.press("It is 1");
  await expect(prediction).toHaveText("1");
  await hand.press("Undo that");
  await expect(prediction).toHaveText("7");
  await hand.press("It is 1");
  await expect(prediction).toHaveText("1");

  await page.reload();
  await hand.draw(DIGITS[7].map((stroke) => stroke.map(([x, y]) => [0.9 * x + 3, 0.9 * y])));
  await expect(prediction).toHaveText("1");
  await expect(page.getByTestId("contender").first()).toContainText("your lessons");
});

test("three symbols from five drawings each are read, and the digits stay @mouse", async ({
  page,
  hand,
}) => {
  const vary = unsteadyHand(1);
  for (const [name, shape] of Object.entries(SYMBOLS)) {
    for (let lesson = 0; lesson < 5; lesson++) await teach(page, hand, name, vary(shape));
  }
  for (const [name, shape] of Object.entries(SYMBOLS)) await expectRead(page, hand, shape, name);
  await boxOf(page.getByTestId("digit-accuracy"));
  await expect(page.getByTestId("now")).toContainText("%");
  await settled(page);
  const shown = async (when: string) => numberIn(page.getByTestId(when));
  expect(await shown("before")).toBeGreaterThan(96);
  expect((await shown("before")) - (await shown("now"))).toBeLessThanOrEqual(0.21);

  // The same neuron, on more drawings and digits than a hand has time for.
  const taught = await Neuron.load(await download(page, hand));
  for (const [name, shape] of Object.entries(SYMBOLS)) {
    const fresh = await Promise.all(
      Array.from({ length: 200 }, () => digitFromStrokes(vary(shape))),
    );
    const right = fresh.filter((image) => taught.classify(image)[0] === name).length;
    console.log(`${name}: ${right} of ${fresh.length} fresh drawings`);
    expect(right / fresh.length).toBeGreaterThanOrEqual(0.9);
  }
  const [before, after] = [mnistAccuracy(await Neuron.pretrained()), mnistAccuracy(taught)];
  console.log(`MNIST: ${before} before, ${after} after`);
  expect(Math.abs(after - before)).toBeLessThanOrEqual(0.002);
});

test("undoes lessons, and renames and forgets classes", async ({ page, hand }) => {
  await teach(page, hand, "heart", SYMBOLS.heart);
  await teach(page, hand, "arrow", SYMBOLS.arrow);
  await teach(page, hand, "A", SYMBOLS.A);
  await hand.press("Undo last lesson");
  await expect(classes(page)).toHaveText([...TEN, "arrow", "heart"]);
  await hand.press("Undo lesson 1 of arrow");
  await expect(classes(page)).toHaveText([...TEN, "heart"]);

  await hand.press("Rename class heart");
  await page.getByLabel("New name").fill("7");
  await hand.press("Rename");
  await expect(page.getByRole("alert")).toContainText("There is a class named “7” already.");
  await page.getByLabel("New name").fill("<b>x</b>");
  await page.getByLabel("New name").press("Enter");
  await expect(classes(page).filter({ hasText: "x" })).toHaveText("<b>x</b>");
  await expectRead(page, hand, SYMBOLS.heart, "<b>x</b>");
  await expect(page.locator("b").filter({ hasText: /^x$/ })).toHaveCount(0);

  await hand.confirm("Forget class <b>x</b>");
  await expect(classes(page)).toHaveText(TEN);
  await expect(lessons(page)).toHaveCount(0);
});

test("forgets a pretrained class and a page, and resets", async ({ page, hand }) => {
  const pages = page.getByTestId("own-page");
  const pretrained = await pages.count();
  await teach(page, hand, "heart", SYMBOLS.heart);
  await hand.tap(desk(page).getByText("and other classes"));
  await hand.confirm("Forget class 7");
  await expect(classes(page)).toHaveText([..."012345689", "heart"]);
  await hand.confirm("Forget page 1");
  await expect(pages).toHaveCount(pretrained);

  await page.reload();
  await expect(pages).toHaveCount(pretrained);
  await expectRead(page, hand, SYMBOLS.heart, "heart");
  await hand.confirm("Reset", desk(page));
  await expect(classes(page)).toHaveText(TEN);
  await expectRead(page, hand, DIGITS[7], "7");
});
