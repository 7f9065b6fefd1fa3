// Usage: node tools/screenshot.js [FILE] [--width N] [--dark] [--whole]
// Photographs the built site's first screen above a finished race, or with --whole all of the page.
import { parseArgs } from "node:util";
import sharp from "sharp";
import { visit } from "./setup/visit.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    width: { type: "string", default: "1000" },
    dark: { type: "boolean" },
    whole: { type: "boolean" },
  },
});
const file = positionals[0] ?? "docs/screenshot.png";
const width = Number(values.width);

async function race(page) {
  const controls = page.getByRole("group", { name: "Training" });
  await controls.getByRole("button", { name: "Play" }).click();
  await controls.getByText("Done").waitFor();
  await page.locator("fieldset[aria-busy=false]").waitFor();
}

/** A figure comes alive only near the screen, so the screen is made as tall as the page. */
async function whole(page) {
  await page.getByLabel("Directions used").fill("12");
  await page.setViewportSize({
    width,
    height: await page.evaluate(() => document.body.scrollHeight),
  });
  for (const id of ["flower", "lead"]) await page.getByTestId(id).first().waitFor();
  await page.getByLabel("A thing to recognise").waitFor();
  await page.getByTestId("now").getByText("%").waitFor();
  return page.screenshot({ fullPage: true });
}

async function highlights(page) {
  await page.evaluate(() => scrollTo(0, 0));
  const strips = [];
  for (const part of ["header", ".reading", ".lanes"]) {
    const { y, height } = await page.locator(part).boundingBox();
    // The first strip has the navigation above it.
    const top = strips.length === 0 ? 0 : y - 16;
    const clip = { x: 0, y: top, width, height: y + height + 16 - top };
    strips.push(await page.screenshot({ fullPage: true, clip }));
  }
  const stacked = sharp(strips[0]);
  const heights = await Promise.all(strips.map(async (it) => (await sharp(it).metadata()).height));
  const topOf = (index) => heights.slice(0, index).reduce((sum, height) => sum + height, 0);
  return stacked
    .extend({ bottom: topOf(strips.length) - heights[0] })
    .composite(strips.map((input, index) => ({ input, left: 0, top: topOf(index) })))
    .toBuffer();
}

const options = {
  viewport: { width, height: 680 },
  deviceScaleFactor: values.whole ? 1 : 1.5,
  colorScheme: values.dark ? "dark" : "light",
};

await visit(options, async (page) => {
  await page.getByRole("button", { name: "Sample 4" }).first().click();
  await page.getByTestId("prediction").getByText("4").waitFor();
  await race(page);
  await page.mouse.move(0, 0);
  await sharp(await (values.whole ? whole : highlights)(page))
    .png({ palette: !values.whole })
    .toFile(file);
});
