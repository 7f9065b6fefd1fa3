import { test as base, expect, type Locator } from "@playwright/test";

/** Every test also fails on an uncaught error, or on a request that leaves the site's path. */
export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => {
      if (!request.url().startsWith(String(baseURL))) faults.push(`requested ${request.url()}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const button = (within: Pick<Locator, "getByRole">, name: string) =>
  within.getByRole("button", { name, exact: true });

export const numberIn = async (element: Locator) => Number.parseFloat(await element.innerText());

/** The sum of a canvas's opacity: how much ink it shows. */
export const inkIn = (picture: Locator) =>
  picture.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, 28, 28).data ?? [];
    return [...pixels].reduce((sum, value, index) => (index % 4 === 3 ? sum + value : sum), 0);
  });
