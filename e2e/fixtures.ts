import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { Hand } from "./hand.ts";

/** Every test also fails on an uncaught error, or on a request that leaves the site or sends data. */
export const test = base.extend<{ hand: Hand }>({
  page: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    context.on("request", (request) => {
      const own = [String(baseURL), "blob:"].some((start) => request.url().startsWith(start));
      if (!own || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
  hand: ({ page, hasTouch }, use) => use(new Hand(page, hasTouch)),
});

/** Opens the page and waits for its neuron. */
export async function open(page: Page, query = "") {
  await page.goto(`./${query}`);
  await expect(page.getByTestId("scores")).toBeVisible();
}

export const figure = (page: Page, name: string) => page.getByRole("figure", { name, exact: true });

/** Waits until the workers have done all that was asked, testing included. */
export const settled = (page: Page) => expect(page.locator("[aria-busy=true]")).toHaveCount(0);

export const numberIn = async (element: Locator) =>
  Number.parseFloat((await element.innerText()).replaceAll(",", ""));

/** The opacity of each pixel of a picture's canvas. */
export const pixelsOf = (picture: Locator) =>
  picture.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    return [...(image?.data ?? [])].filter((_, index) => index % 4 === 3);
  });

export const inkIn = async (picture: Locator) =>
  (await pixelsOf(picture)).reduce((sum, value) => sum + value, 0);

export function workerOf(page: Page, name: "reader" | "race") {
  const worker = page.workers().findLast((it) => it.url().includes(`${name}.worker`));
  if (!worker) throw new Error(`The page has no ${name} worker`);
  return worker;
}

/** From now on the worker's module gets no more memory, as on a device that has none left. */
export const exhaustMemory = (page: Page, name: "reader" | "race") =>
  workerOf(page, name).evaluate(() => {
    WebAssembly.Memory.prototype.grow = () => {
      throw new RangeError("Unable to grow instance memory");
    };
  });
