// For scripts that look at the built site.
import { resolve } from "node:path";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { findBrowser } from "./find-browser.js";

/** Serves web/dist/, opens it with Playwright's page options, and hands the ready page to `use`. */
export async function visit({ query = "", ...options }, use) {
  const server = await preview({ root: resolve(import.meta.dirname, "../../web") });
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const page = await browser.newPage({
      serviceWorkers: "block",
      reducedMotion: "reduce",
      ...options,
    });
    page.setDefaultTimeout(120_000);
    await page.goto(server.resolvedUrls.local[0] + query);
    await page.getByTestId("scores").waitFor();
    await use(page);
  } finally {
    await browser.close();
    await server.close();
  }
}
