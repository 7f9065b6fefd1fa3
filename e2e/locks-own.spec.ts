// Painting and parsing pictures of one's own, on the locks page.
import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { BlobReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import type { Stroke } from "atlas-neuron";
import sharp from "sharp";
import { figure, test } from "./fixtures.ts";
import { button, type Hand } from "./hand.ts";

/** A tree of 400 by 300 pixels, with its trunk at `x`. */
const treeAt = (x: number) =>
  sharp(
    Buffer.from(`<svg width="400" height="300"><rect width="400" height="300" fill="#bde"/>
      <rect x="${x - 24}" y="150" width="48" height="130" fill="#632"/>
      <circle cx="${x}" cy="100" r="70" fill="#283"/></svg>`),
  )
    .jpeg()
    .toBuffer();

/** In hundredths of the picture's width. */
const line = (x: number, y: number, toX: number, toY: number): Stroke => [
  [x, y],
  [toX, toY],
];
const CROWN = [line(38, 25, 62, 25), line(50, 12, 50, 37)];
const TRUNK = [line(50, 47, 50, 66)];
const SKY = [line(22, 5, 22, 70), line(78, 5, 78, 70), line(37, 50, 37, 70), line(90, 5, 90, 70)];

const ownOf = (page: Page) => figure(page, "Your own pictures");

async function name(page: Page, from: string, to: string) {
  await page.getByLabel(`Name of ${from}`, { exact: true }).fill(to);
  await page.keyboard.press("Enter");
}

async function paintTree(page: Page, hand: Hand) {
  await page.goto("./locks/");
  await hand.give(button(page, "Choose a picture"), "mine.jpg", await treeAt(200));
  await name(page, "part 1", "crown");
  await hand.draw(CROWN, "easel");
  await hand.press("Add a part");
  await name(page, "part 1", "<trunk>");
  await hand.draw(TRUNK, "easel");
  await hand.tap(page.getByLabel("Paint background"));
  await hand.draw(SKY, "easel");
  await page.getByLabel("Whole of crown").selectOption("a new whole…");
  await name(page, "whole 1", "tree");
  await page.getByLabel("Whole of <trunk>").selectOption("tree");
  await hand.give(button(page, "Add other pictures"), "other one.jpg", await treeAt(170));
  await expect(ownOf(page).getByRole("img", { name: "other one.jpg" })).toBeVisible();
}

async function downloadedFiles(page: Page, hand: Hand) {
  const download = page.waitForEvent("download");
  await hand.press("Download masks");
  const zip = new Blob([readFileSync(await (await download).path())]);
  const files = new Map<string, Buffer>();
  for (const entry of await new ZipReader(new BlobReader(zip)).getEntries()) {
    if (!entry.directory)
      files.set(entry.filename, Buffer.from(await entry.getData(new Uint8ArrayWriter())));
  }
  return files;
}

/** Parses, and checks the downloaded masks of the other tree at its crown, its trunk and the sky. */
async function expectMasks(page: Page, hand: Hand) {
  await hand.press("Parse");
  await expect(button(page, "Download masks")).toBeEnabled({ timeout: 200_000 });
  const files = await downloadedFiles(page, hand);
  const levels: { name: string; colour: string }[][] = JSON.parse(`${files.get("classes.json")}`);
  const found = levels.map(async (classes, below) => {
    const mask = sharp(files.get(`2-other_one/level-${below + 1}.png`)).removeAlpha();
    const pixels = await mask.raw().toBuffer();
    expect(pixels).toHaveLength(3 * 400 * 300);
    return [400 * 100 + 170, 400 * 230 + 170, 400 * 150 + 330].map((at) => {
      const colour = `#${pixels.toString("hex", 3 * at, 3 * at + 3)}`;
      return classes.find((it) => it.colour === colour)?.name;
    });
  });
  expect(await Promise.all(found)).toEqual([
    ["crown", "<trunk>", "background"],
    ["tree", "tree", "background"],
  ]);
}

const paintOf = (page: Page) =>
  page.getByTestId("easel").evaluate((it: HTMLCanvasElement) => it.toDataURL());

test("a painting survives a reload, and DINOv2 parses by it @mouse", async ({ page, hand }) => {
  await paintTree(page, hand);
  const painted = await paintOf(page);
  await page.getByLabel("Eraser").check();
  await page.getByTestId("easel").focus();
  for (const key of ["Space", "ArrowUp", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await expect(page.getByTestId("last-step")).toHaveText("Erased.");
  const erased = await paintOf(page);
  expect(erased).not.toBe(painted);

  // Another tab shows what has been stored.
  const witness = await page.context().newPage();
  await witness.goto("./locks/");
  await expect(witness.getByTestId("last-step")).toHaveText("Erased.");
  await witness.close();
  await page.reload();
  await expect.poll(() => paintOf(page)).toBe(erased);
  await hand.press("Undo in your painting");
  await expect.poll(() => paintOf(page)).toBe(painted);

  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(request.url()));
  await expect(page.getByLabel("Encoder")).toContainText("DINOv2");
  await expectMasks(page, hand);
  expect(requests.filter((url) => /dinov2-\w+\/weights$/.test(url))).toHaveLength(1);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).include(".own");
    expect((await axe.analyze()).violations).toEqual([]);
  }
  await name(page, "crown", "leaves");
  await expect(button(page, "Download masks")).toBeDisabled();
});

test("where DINOv2 is not served, the small encoder parses @touch", async ({
  page,
  context,
  hand,
  viewport,
}) => {
  await context.route("**/embedders.json", (route) => route.fulfill({ status: 404 }));
  await paintTree(page, hand);
  await hand.give(button(page, "Add other pictures"), "notes.jpg", Buffer.from("no picture"));
  await expect(ownOf(page).getByRole("alert")).toContainText("“notes.jpg” was not opened");
  await expect(ownOf(page)).toContainText("does not serve DINOv2");
  await expectMasks(page, hand);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport?.width);
});

test("drawn faces stand in for a picture, and a parse can be stopped @mouse", async ({
  page,
  context,
  hand,
}) => {
  await context.route("**/weights", () => {});
  await page.goto("./locks/");
  await hand.press("Use drawn faces");
  await expect(ownOf(page).getByRole("img", { name: "face 2.png" })).toBeVisible();
  await expect(button(page, "Parse")).toBeDisabled();
  await hand.draw([line(50, 50, 50, 60)], "easel");
  await hand.press("Parse");
  await hand.press("Stop");
  await expect(button(page, "Parse")).toBeEnabled();
  await expect(ownOf(page).getByRole("alert")).toHaveCount(0);
});
