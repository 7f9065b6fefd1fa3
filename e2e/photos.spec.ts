import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import sharp from "sharp";
import { figure, open, test } from "./fixtures.ts";
import { boxOf, button, Hand } from "./hand.ts";

const SIDE = 64;
const desk = (page: Page) => figure(page, "Teach it photographs");

const stripes = (upright: boolean, phase: number) =>
  Buffer.from(
    Array.from(
      { length: SIDE * SIDE },
      (_, at) => 128 + 90 * Math.sin(0.5 * (upright ? at % SIDE : Math.floor(at / SIDE)) + phase),
    ),
  );

const photo = (upright: boolean, phase: number) =>
  sharp(stripes(upright, phase), { raw: { width: SIDE, height: SIDE, channels: 1 } })
    .jpeg()
    .toBuffer();

async function addClasses(page: Page, hand: Hand, names: string[]) {
  await open(page);
  await boxOf(desk(page));
  for (const name of names) {
    await desk(page).getByLabel("A thing to recognise").fill(name);
    await hand.press("Add class", desk(page));
  }
}

test("the camera teaches two classes @mouse", async ({ playwright, launchOptions, baseURL }) => {
  // Chromium's fake camera plays this file, and reads it anew each time that it is turned on.
  const folder = mkdtempSync(join(tmpdir(), "atlas-camera-"));
  const film = join(folder, "camera.y4m");
  const holdUp = (upright: boolean, phase: number) => {
    const frames = [0, 1, 2].flatMap((shift) => [
      Buffer.from("FRAME\n"),
      stripes(upright, phase + shift),
      Buffer.alloc((SIDE * SIDE) / 2, 128),
    ]);
    writeFileSync(
      film,
      Buffer.concat([
        Buffer.from(`YUV4MPEG2 W${SIDE} H${SIDE} F10:1 Ip A1:1 C420jpeg\n`),
        ...frames,
      ]),
    );
  };
  holdUp(true, 0);
  const browser = await playwright.chromium.launch({
    ...launchOptions,
    args: [
      "--use-fake-device-for-media-stream",
      "--use-fake-ui-for-media-stream",
      `--use-file-for-fake-video-capture=${film}`,
    ],
  });
  const page = await browser.newPage({ baseURL });
  const hand = new Hand(page, false);
  await addClasses(page, hand, ["fence", "ladder"]);
  for (const [index, name] of ["fence", "ladder"].entries()) {
    holdUp(name === "fence", 0);
    await hand.press("Use camera");
    await expect(page.getByLabel("Your camera")).toHaveJSProperty("readyState", 4);
    for (const count of [1, 2, 3]) {
      await hand.press(`Snap ${name}`);
      await expect(page.getByTestId("photo-class").nth(index)).toContainText(`${count} photo`);
    }
    await hand.press("Stop camera");
  }
  for (const name of ["fence", "ladder"]) {
    holdUp(name === "fence", 3.5);
    await hand.press("Use camera");
    await expect(page.getByTestId("photo-label")).toHaveText(name);
    await hand.press("Stop camera");
  }
  await browser.close();
  rmSync(folder, { recursive: true });
});

test("with the camera refused, photos still teach it", async ({ page, hand }) => {
  await page.addInitScript(() => {
    navigator.mediaDevices.getUserMedia = () =>
      Promise.reject(new DOMException("No", "NotAllowedError"));
  });
  await addClasses(page, hand, ["<b>fence</b>", "ladder"]);
  await hand.press("Use camera");
  await expect(desk(page).getByRole("alert")).toContainText("The camera was refused.");

  for (const phase of [0, 2]) {
    await hand.give(button(page, "Add photos to <b>fence</b>"), "a.jpg", await photo(true, phase));
    await hand.give(button(page, "Add photos to ladder"), "b.jpg", await photo(false, phase));
  }
  await hand.give(button(page, "Add photos to ladder"), "notes.jpg", Buffer.from("no picture"));
  await expect(desk(page).getByRole("alert")).toContainText("notes.jpg could not be read.");
  await expect(page.getByTestId("photo-class")).toContainText(["2 photos", "2 photos"]);
  for (const name of ["<b>fence</b>", "ladder"]) {
    await hand.give(button(page, "Try a photo"), "c.jpg", await photo(name !== "ladder", 4));
    await expect(page.getByTestId("photo-label")).toHaveText(name);
  }
  await hand.doubleTap(button(page, "Forget <b>fence</b>"));
  await expect(desk(page)).toContainText("It answers once it has photos of two classes.");
  await expect(page.getByTestId("photo-class")).toContainText(["ladder"]);
  await hand.press("Undo a change to the photos");
  await expect(page.getByTestId("photo-class")).toContainText(["2 photos", "2 photos"]);
  await expect(page.getByTestId("photo-label")).toHaveText("ladder");
});

test("the layer loads on demand, also after a failure, beside Figure 10 @mouse", async ({
  page,
  context,
  hand,
}) => {
  await context.route("**/photographs*.atlas", (route) => route.fulfill({ status: 404 }));
  await open(page);
  const map = figure(page, "The map of prototypes");
  await boxOf(map);
  await expect(map.getByRole("alert")).toContainText("HTTP 404");
  await context.unrouteAll();
  await hand.press("Try again", map);
  await expect(map.getByRole("img")).toHaveAccessibleName(/^144 small patches/);
  await boxOf(figure(page, "Accuracy on photographs"));
  const plot = figure(page, "Accuracy on photographs");
  await plot.getByLabel("Method", { exact: true }).selectOption({ label: "Streaming LDA" });
  await expect(plot).toContainText(/Ours: \d+\.\d%.*Published: 77\.2%/);
});
