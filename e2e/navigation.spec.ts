import { expect } from "@playwright/test";
import { open, test } from "./fixtures.ts";

test("the first screen of each page leads to the other two", async ({ page, hand }) => {
  await open(page);
  for (const id of ["pad", "prediction"])
    await expect(page.getByTestId(id)).toBeInViewport({ ratio: 1 });
  const site = page.getByRole("navigation", { name: "Site" });
  for (const name of ["Locks", "Teach your own", "Neuron"]) {
    await expect(site.getByRole("link")).toHaveCount(4);
    await expect(site).toBeInViewport({ ratio: 1 });
    await hand.tap(site.getByRole("link", { name }));
    await expect(site.locator("[aria-current=page]")).toHaveText(name);
  }
});
