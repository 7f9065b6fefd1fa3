import { expect, type Page } from "@playwright/test";
import { digitFromStrokes, Neuron, type Stroke } from "atlas-neuron";
import { DIGITS, unsteadyHand } from "./drawings.ts";
import { figure, inkIn, numberIn, open, settled, test } from "./fixtures.ts";
import { button } from "./hand.ts";

const why = (page: Page) => figure(page, "Why this answer");

test.beforeEach(async ({ page, hand }) => {
  await open(page);
  await hand.draw(DIGITS[3]);
  await expect(page.getByLabel("First class")).toHaveValue("3");
});

test("each direction leaves less of the drawn digit unexplained", async ({ page, hand }) => {
  const standing = page.getByTestId("standing");
  const unexplained = page.getByTestId("unexplained").first();
  const leftover = page.getByRole("img", { name: "Left over by the chart of 3" });
  await expect(standing).toContainText("the mean alone");
  const atMean = { distance: await numberIn(unexplained), ink: await inkIn(leftover) };

  let before = atMean.distance;
  for (const step of [1, 2, 3]) {
    await hand.press("Next direction");
    await expect(standing).toContainText(`With ${step} direction`);
    const after = await numberIn(unexplained);
    expect(after).toBeLessThanOrEqual(before);
    before = after;
  }

  await why(page).getByRole("slider").fill("35");
  await hand.press("Play", why(page));
  await expect(button(page, "Next direction")).toBeDisabled();
  await expect(button(why(page), "Play")).toBeVisible();
  await expect(standing).toContainText("the chart of 3 is closer");
  expect(await numberIn(unexplained)).toBeLessThan(atMean.distance / 2);
  expect(await inkIn(leftover)).toBeLessThan(atMean.ink);
});

test("compares any two classes, and names their pages", async ({ page, hand }) => {
  const [first, second] = [page.getByLabel("First class"), page.getByLabel("Second class")];
  await second.selectOption("1");
  await expect(page.getByRole("img", { name: "Rebuilt by the chart of 1" })).toBeVisible();
  await first.selectOption("1");
  await expect(second).toHaveValue("3");

  await hand.press("Sample 6", why(page));
  await expect(first).toHaveValue("6");
  const best = page.getByTestId("contender").first();
  await expect(best).toContainText(/chart −[\d.]+, page \d.*landmarks −[\d.]+, page \d/);
  expect(await inkIn(best.getByRole("img", { name: "nearest landmark of 6" }))).toBeGreaterThan(0);

  // With nothing on the pad it shows a 4.
  await hand.press("Clear", figure(page, "Reading a digit"));
  await expect(first).toHaveValue("4");
  await first.selectOption("1");
  await expect(page.getByTestId("standing")).toContainText("The answer is “4”, which is neither");
});

test("the table, the list and the pad show the same scores @mouse", async ({ page, hand }) => {
  await expect(why(page)).toContainText("As input, straightened");
  const totals = page.getByTestId("evidence").getByRole("row", { name: "Score" }).getByRole("cell");
  for (const sample of "0123456789") {
    await hand.press(`Sample ${sample}`, why(page));
    await expect(page.getByLabel("First class")).toHaveValue(sample);
    await expect(page.getByTestId("prediction")).toHaveText(sample);
    const onPad = await page.getByTestId("scores").locator("td:last-child").allTextContents();
    const best = [sample, await page.getByLabel("Second class").inputValue()];
    await expect(totals).toHaveText(best.map((label) => onPad[Number(label)] ?? ""));
    await expect(page.getByTestId("contender")).toContainText(
      best.map((label) => `${label} scores ${onPad[Number(label)]}`),
    );
  }
});

/** A sloppy digit for which the charts of the best two classes do as `wanted` says. */
async function drawingWhere(wanted: (best: number[], second: number[]) => boolean) {
  const [neuron, vary] = [await Neuron.forDigits(), unsteadyHand(5)];
  neuron.exhaustive = true;
  for (let tries = 0; tries < 2000; tries++) {
    for (const digit of Object.values(DIGITS)) {
      const strokes = vary(vary(vary(vary(digit))));
      if (strokes.flat(2).some((place) => place < 1 || place > 99)) continue;
      const image = await digitFromStrokes(strokes);
      const [best, second, third] = neuron.predict(image)[0]?.ranking ?? [];
      if (!best || !second || !third) continue;
      // A close call could go the other way on the pad.
      if (best.score - second.score < 0.3 || second.score - third.score < 0.3) continue;
      const curveOf = (label: string) => neuron.explain(image, label).unexplained;
      if (wanted(curveOf(best.label), curveOf(second.label)))
        return { strokes, answer: best.label, rival: second.label };
    }
  }
  throw new Error("no such drawing was found");
}

const isCloser = (one = 0, other = 0) => one < 0.95 * other;

test("marks the overtaking, and names the answer when its chart loses @mouse", async ({
  page,
  hand,
}) => {
  const standing = page.getByTestId("standing");
  async function redraw(strokes: Stroke[]) {
    await hand.press("Clear", figure(page, "Reading a digit"));
    await hand.draw(strokes);
  }

  const late = await drawingWhere((a, b) => isCloser(b[0], a[0]) && isCloser(a.at(-1), b.at(-1)));
  await redraw(late.strokes);
  await expect(standing).toContainText(`the chart of ${late.rival} is closer`);
  await why(page).getByRole("slider").press("End");
  await expect(standing).toHaveText(new RegExp(`the chart of ${late.answer} is closer.\\s*$`));
  await expect(why(page).getByText(`${late.answer} overtakes`)).toBeVisible();

  const { strokes, answer, rival } = await drawingWhere((a, b) => isCloser(b.at(-1), a.at(-1)));
  await redraw(strokes);
  await expect(page.getByTestId("prediction")).toHaveText(answer);
  await expect(standing).toContainText(`${rival} is closer. Yet the answer is “${answer}”, thanks`);
  await settled(page);
  const total = page.getByTestId("evidence").getByRole("row", { name: "Score" }).getByRole("cell");
  const score = page.getByTestId("scores").locator(".best").getByRole("cell").last();
  await expect(total.first()).toHaveText(await score.innerText());
});
