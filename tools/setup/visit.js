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
      baseURL: server.resolvedUrls.local[0],
      serviceWorkers: "block",
      reducedMotion: "reduce",
      ...options,
    });
    page.setDefaultTimeout(120_000);
    await page.goto(`./${query}`);
    await page.getByTestId("scores").waitFor();
    await use(page);
  } finally {
    await browser.close();
    await server.close();
  }
}
