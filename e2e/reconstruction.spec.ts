import { expect, type Page } from "@playwright/test";
import { DIGITS } from "./drawings.ts";
import { figure, inkIn, numberIn, open, test } from "./fixtures.ts";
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

  await why(page).getByRole("slider").fill("27");
  await hand.press("Play", why(page));
  await expect(button(page, "Next direction")).toBeDisabled();
  await expect(button(why(page), "Play")).toBeVisible();
  await expect(standing).toContainText("the chart of 3 is closer");
  expect(await numberIn(unexplained)).toBeLessThan(atMean.distance / 2);
  expect(await inkIn(leftover)).toBeLessThan(atMean.ink);
});

test("compares any two classes, names their pages, and marks the overtaking", async ({
  page,
  hand,
}) => {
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

  // With nothing on the pad it shows a 4, whose chart wins only after some directions.
  await hand.press("Clear", figure(page, "Reading a digit"));
  await expect(page.getByLabel("First class")).toHaveValue("4");
  await expect(page.getByTestId("standing")).toContainText("the chart of 9 is closer");
  await why(page).getByRole("slider").press("End");
  await expect(page.getByTestId("standing")).toContainText("the chart of 4 is closer");
  await expect(why(page).getByText("4 overtakes")).toBeVisible();
});
