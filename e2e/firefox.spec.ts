// The main job in an ordinary Firefox. Playwright drives only its own patched one, so Puppeteer does.
import { test as base, expect } from "@playwright/test";
import type { Stroke } from "atlas-neuron";
import { launch, type Page } from "puppeteer-core";
import { findFirefox } from "../tools/setup/find-browser.js";
import { DIGITS, SYMBOLS } from "./drawings.ts";

const test = base.extend<{ firefox: Page }>({
  firefox: async ({ browserName: _ }, use) => {
    await using browser = await launch({
      browser: "firefox",
      executablePath: findFirefox(),
      defaultViewport: { width: 1280, height: 720 },
      extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
      timeout: 0,
    });
    await use(await browser.newPage());
  },
});

test("Firefox reads, rebuilds, forks and keeps a lesson @mouse", async ({ firefox, baseURL }) => {
  const faults: unknown[] = [];
  firefox.on("pageerror", (error) => faults.push(error));
  const texts = (id: string) =>
    firefox.$$eval(`[data-testid=${id}]`, (all) => all.map((it) => it.textContent));
  const shown = (id: string) => expect.poll(async () => (await texts(id)).join("\n"));
  const press = (name: string) => firefox.locator(`button[aria-label="${name}"]`).click();

  async function draw(strokes: Stroke[]) {
    await press("Clear");
    const pad = await firefox.$eval("[data-testid=pad]", (it) => {
      it.scrollIntoView({ block: "center" });
      return it.getBoundingClientRect().toJSON();
    });
    for (const stroke of strokes) {
      for (const [index, [x, y]] of stroke.entries()) {
        await firefox.mouse.move(pad.x + (pad.width * x) / 100, pad.y + (pad.width * y) / 100);
        if (index === 0) await firefox.mouse.down();
      }
      await firefox.mouse.up();
    }
  }

  await firefox.goto(`${baseURL}?plan=1x6-2x6`);
  for (const digit of ["7", "3"] as const) {
    await draw(DIGITS[digit]);
    await shown("prediction").toBe(digit);
  }

  await shown("contender").toMatch(/^3 scores/);
  const [atMean] = await texts("unexplained");
  // One direction alone may explain less than the last digit shown.
  for (let step = 0; step < 4; step++) await press("Next direction");
  await shown("standing").toContain("With 4 directions");
  expect(Number((await texts("unexplained"))[0])).toBeLessThan(Number(atMean));

  await press("Play");
  await shown("narration").toContain("Done");
  await shown("page").toMatch(/^Page 1.*\nPage 2[^\n]*$/);
  await shown("neuron-accuracy").toMatch(/^9\d\.\d%\n9\d\.\d%$/);

  await draw(SYMBOLS.heart);
  await press("It is 5");
  await shown("prediction").toBe("5");
  await firefox.reload();
  await draw(SYMBOLS.heart);
  await shown("prediction").toBe("5");
  expect(faults).toEqual([]);
});
