// Uses the built page as a visitor does.
import { chromium, type Page } from "@playwright/test";
import { Host } from "../../e2e/host.ts";
import { findBrowser } from "../../tools/setup/find-browser.js";

export const idle = (page: Page) =>
  page.waitForFunction(
    () => document.querySelector(".card") && !document.querySelector("[aria-busy=true]"),
    null,
    { polling: 250 },
  );

/** In a browser of its own, with these arguments. */
export async function visit<Result>(use: (page: Page) => Promise<Result>, args: string[] = []) {
  const host = new Host();
  await host.start();
  const browser = await chromium.launch({ executablePath: findBrowser(), args });
  try {
    const page = await browser.newPage({ baseURL: host.url, serviceWorkers: "block" });
    page.setDefaultTimeout(600_000);
    return await use(page);
  } finally {
    await browser.close();
    host.stop();
  }
}
