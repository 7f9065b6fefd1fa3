import { join } from "node:path";
import { expect } from "@playwright/test";
import { preview } from "vite";
import { DIGITS } from "./drawings.ts";
import { figure, test as onSite } from "./fixtures.ts";
import { boxOf } from "./hand.ts";
import { command, imagesShown } from "./racing.ts";

// The test has a server of its own to stop: a browser's offline switch spares service workers.
const test = onSite.extend<{ server: Awaited<ReturnType<typeof preview>> }>({
  server: async ({ browserName: _ }, use) => {
    const server = await preview({ root: join(import.meta.dirname, "../web"), base: "/away/" });
    await use(server);
    await server.close();
  },
  baseURL: ({ server }, use) => use(server.resolvedUrls?.local[0]),
  serviceWorkers: "allow",
});

test("works without a network after the first visit @mouse", async ({ page, hand, server }) => {
  await page.goto("./");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await command(page, hand, "Step");
  await server.close();

  await page.goto("./?seed=1");
  await hand.draw(DIGITS[2]);
  await expect(page.getByTestId("prediction")).toHaveText("2");
  await command(page, hand, "Step");
  expect(await imagesShown(page)).toBe(256);
  await boxOf(figure(page, "Lead over a rival"));
  await expect(page.getByTestId("lead")).toHaveCount(6);
});
