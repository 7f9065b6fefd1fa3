// Usage: node tools/screenshot.js [FILE] [--dark]
// Photographs the built teaching page at work on made-up messages, for the README.
import { parseArgs } from "node:util";
import sharp from "sharp";
import { settled } from "../e2e/fixtures.ts";
import { openFiles } from "../e2e/teach/steps.ts";
import { visit } from "./setup/visit.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { dark: { type: "boolean" } },
});

const MESSAGES = {
  Delivery: [
    "Where is my parcel?",
    "The box never came",
    "Can you send it to my office?",
    "How long does shipping take?",
    "Tracking has not moved for days",
  ],
  Billing: [
    "I was charged twice",
    "Please send me an invoice",
    "My card was declined",
    "Why is there an extra fee?",
    "Can I pay in instalments?",
  ],
  Returns: [
    "These shoes are too small",
    "I want to send this back",
    "Can I swap it for a blue one?",
    "How do I return a gift?",
    "I would like to exchange the jacket",
  ],
};
const rows = Object.entries(MESSAGES).flatMap(([label, all]) => all.map((it) => `${it},${label}`));

const options = {
  viewport: { width: 1000, height: 825 },
  deviceScaleFactor: 1.5,
  colorScheme: values.dark ? "dark" : "light",
};

await visit(options, async (page) => {
  await openFiles(page, { "Support desk.csv": ["text,label", ...rows].join("\n") });
  await page.getByLabel("Try a sentence").fill("My order still has not arrived");
  await page.getByTestId("nearest").waitFor();
  await page.getByTestId("score").first().waitFor();
  await settled(page);
  await page.mouse.move(0, 0);
  await sharp(await page.screenshot())
    .png({ palette: true })
    .toFile(positionals[0] ?? "docs/teach.png");
});
