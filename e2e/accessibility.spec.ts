import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { button, test } from "./fixtures.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no violation in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto("./");
    await button(page, "Sample 4").click();
    await button(page, "Step").click();
    await expect(page.getByTestId("prediction")).toHaveText("4");
    await expect(page.getByTestId("accuracy")).toContainText("%");

    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  });
}
