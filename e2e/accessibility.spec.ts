import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { SYMBOLS } from "./drawings.ts";
import { figure, open, settled, test } from "./fixtures.ts";
import { boxOf } from "./hand.ts";
import { lessonsFigure, teach } from "./lessons.ts";
import { playToEnd } from "./racing.ts";

test("with every figure alive, axe finds no violation and nothing is too wide", async ({
  page,
  hand,
  viewport,
}) => {
  await open(page, "?plan=1x4-2x4");
  await playToEnd(page, hand);
  await teach(page, hand, "Donaudampfschifffahrtsgesellschaftslogo", SYMBOLS.heart);
  await hand.draw(SYMBOLS.heart);
  await hand.tap(lessonsFigure(page).getByText("and other classes"));
  await boxOf(figure(page, "Charts as flowers"));
  await expect(page.getByTestId("flower")).toBeVisible();
  await boxOf(figure(page, "Lead over a rival"));
  await expect(page.getByTestId("lead")).toHaveCount(6);
  await boxOf(figure(page, "The map of prototypes"));
  await expect(page.getByRole("img", { name: /small patches/ })).toBeVisible();
  await settled(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport?.width);

  await page.evaluate(() => scrollTo(0, 0));
  const violations = async (axe: AxeBuilder) =>
    (await axe.analyze()).violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]);
  expect(await violations(new AxeBuilder({ page }))).toEqual([]);
  // The themes differ in colour alone.
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await violations(new AxeBuilder({ page }).withRules("color-contrast"))).toEqual([]);
});
