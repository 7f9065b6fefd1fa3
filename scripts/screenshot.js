// Usage: node scripts/screenshot.js [FILE] [--width N] [--dark] [--whole]
// Photographs the built site's first screen, or with --whole all of it after a fork.
import { parseArgs } from "node:util";
import { visit } from "./setup/visit.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    width: { type: "string", default: "1040" },
    dark: { type: "boolean" },
    whole: { type: "boolean" },
  },
});

async function trainThroughFork(page) {
  const figure = page.getByRole("figure", { name: "Training live" });
  const press = (name) => figure.getByRole("button", { name }).click();
  const fillPage = (index) =>
    figure
      .getByTestId("page")
      .nth(index)
      .getByText(/5,\d+ images/)
      .waitFor();
  await press("Play");
  await fillPage(0);
  await press("New world");
  await fillPage(1);
  await press("Pause");
  await figure.locator("[aria-busy=false]").waitFor();
}

const options = {
  viewport: { width: Number(values.width), height: 680 },
  deviceScaleFactor: 1.5,
  colorScheme: values.dark ? "dark" : "light",
};

await visit(options, async (page) => {
  await page.getByRole("button", { name: "Sample 4" }).click();
  await page.getByTestId("prediction").getByText("4").waitFor();
  if (values.whole) {
    await page.getByRole("slider").fill("12");
    await trainThroughFork(page);
  }
  await page.mouse.move(0, 0);
  await page.screenshot({ path: positionals[0] ?? "docs/screenshot.png", fullPage: values.whole });
});
