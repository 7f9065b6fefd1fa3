// Each kind from its first example to its exported programs, with the real models.
import { writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import sharp from "sharp";
import { DIGITS, SYMBOLS } from "../drawings.ts";
import { settled } from "../fixtures.ts";
import { button, Hand } from "../hand.ts";
import { test } from "../hosted.ts";
import { expectAsTheCommand, expectSameAnswers, exportPrograms } from "./programs.ts";
import {
  answer,
  awkwardPictures,
  card,
  classSizes,
  download,
  expectClasses,
  give,
  reading,
  SENTENCES,
  type Shape,
  scene,
  startProject,
  stored,
} from "./steps.ts";

const SIDE = 128;

/** What Chromium's fake camera plays: grey frames of the thing, turned about. */
async function film(shape: Shape | "black", firstPose: number) {
  const frame = async (pose: number) => [
    Buffer.from("FRAME\n"),
    shape === "black"
      ? Buffer.alloc(SIDE * SIDE, 16)
      : await scene(shape, pose).greyscale().raw().toBuffer(),
    Buffer.alloc((SIDE * SIDE) / 2, 128),
  ];
  const frames = await Promise.all(Array.from({ length: 13 }, (_, i) => frame(firstPose + i)));
  return Buffer.concat([
    Buffer.from(`YUV4MPEG2 W${SIDE} H${SIDE} F10:1 Ip A1:1 C420jpeg\n`),
    ...frames.flat(),
  ]);
}

/** Unlike any of the shapes. */
function confetti() {
  const colours = Uint8Array.from({ length: 16 * 16 * 3 }, (_, i) => (i * i * 7919) % 251);
  const small = sharp(colours, { raw: { width: 16, height: 16, channels: 3 } });
  return small.resize(SIDE).png().toBuffer();
}

async function reloadOffline(page: Page, host: { stop(): void }) {
  await stored(page);
  await page.waitForFunction(() =>
    navigator.serviceWorker.controller?.scriptURL.endsWith("teach/sw.js"),
  );
  const before = await classSizes(page);
  host.stop();
  await page.reload();
  await expectClasses(page, before);
}

test("photos, through a camera, on a phone @mouse", async ({ playwright, launchOptions, host }) => {
  // Chromium reads this file anew each time that the camera is turned on.
  const tape = test.info().outputPath("camera.y4m");
  writeFileSync(tape, await film("black", 0));
  const args = [
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    `--use-file-for-fake-video-capture=${tape}`,
  ];
  await using browser = await playwright.chromium.launch({ ...launchOptions, args });
  const page = await browser.newPage({
    baseURL: host.url,
    viewport: { width: 360, height: 640 },
    serviceWorkers: "allow",
  });
  await startProject(page, "Photos", ["ring", "fence"]);
  await settled(page);

  await button(page, "Use camera").click();
  await expect(page.getByRole("alert")).toContainText("The camera shows nothing");
  await button(page, "Hold to record ring").click({ delay: 400 });
  await button(page, "Stop camera").click();
  await expectClasses(page, ["ring: 0", "fence: 0"]);

  async function holdUp(shape: Shape, pose: number) {
    writeFileSync(tape, await film(shape, pose));
    await button(page, "Use camera").click();
    await expect(page.getByLabel("Your camera")).toHaveJSProperty("readyState", 4);
  }
  const size = async (name: string) => (await card(page, name).getByRole("listitem").all()).length;
  for (const shape of ["ring", "fence"] as const) {
    await holdUp(shape, 0);
    const record = button(page, `Hold to record ${shape}`);
    await record.hover();
    await expect(record).toBeInViewport({ ratio: 1 });
    await expect(page.getByLabel("Your camera")).toBeInViewport({ ratio: 1 });
    // One recording with the mouse, and one with the keyboard.
    await page.mouse.down();
    await expect.poll(() => size(shape), { intervals: [50] }).toBeGreaterThan(3);
    await page.mouse.up();
    await expect(page.getByTestId("last-step")).toHaveText(
      `Added ${await size(shape)} photos to “${shape}”.`,
    );
    // With other poses, since recordings that share a frame never test each other.
    await button(page, "Stop camera").click();
    await holdUp(shape, 40);
    await record.focus();
    await page.keyboard.down("Space");
    await expect.poll(() => size(shape), { intervals: [50] }).toBeGreaterThan(8);
    await page.keyboard.up("Space");
    await button(page, "Stop camera").click();
  }
  await expect(page.getByTestId("estimate")).toContainText("It reads 100%");

  await reloadOffline(page, host);
  await holdUp("ring", 20);
  await expect(answer(page)).toHaveText("ring");
  await expect(page.getByTestId("nearest").getByRole("listitem")).toHaveText(Array(4).fill("ring"));
  // As when its cable is pulled, in the middle of a recording.
  await button(page, "Hold to record ring").press("Enter");
  await page
    .getByLabel("Your camera")
    .evaluate((video: HTMLVideoElement) => (video.srcObject as MediaStream).getTracks()[0]?.stop());
  await expect(page.getByRole("alert")).toHaveText("The camera was disconnected.");

  const grey = (shape: Shape, pose: number) => scene(shape, pose).greyscale().png().toBuffer();
  const tried = {
    "a.png": await grey("ring", 3),
    "b.png": await grey("fence", 5),
    "c.png": await confetti(),
  };
  const expected = new Map<string, [string, number]>();
  for (const [name, picture] of Object.entries(tried)) {
    await give(button(page, "Try a photo"), { [name]: picture });
    await expect(page.locator(".viewfinder").getByAltText(name)).toBeVisible();
    expected.set(name, await reading(page));
  }
  expect([...expected.values()].map(([label]) => label)).toEqual([
    "ring",
    "fence",
    "None of these",
  ]);
  const { cwd, programs } = await exportPrograms(page, tried);
  await expectSameAnswers(programs, expected);
  await expectAsTheCommand(page, cwd, await awkwardPictures());
});

test("sentences @mouse", async ({ page, host }) => {
  await startProject(page, "Sentences", ["weather"]);
  await page.getByLabel("Sentences for weather").fill(SENTENCES.weather.join("\n"));
  await page.getByLabel("Sentences for weather").press("Enter");
  const table = ["text;label", ...SENTENCES.alarm.map((text) => `${text};=1+1`)].join("\r\n");
  await give(button(page, "Import a CSV"), { "alarms.csv": `\uFEFF${table}` });
  await expectClasses(page, ["weather: 5", "=1+1: 5"]);
  await expect(page.getByTestId("estimate")).toContainText("of 10");
  await reloadOffline(page, host);

  const ask = async (sentence: string) => {
    await page.getByLabel("Try a sentence").fill(sentence);
    return reading(page);
  };
  expect((await ask("Remind me when the sun rises"))[0]).not.toBe("weather");
  await button(page, "It’s this weather").click();
  await expect(answer(page)).toHaveText("weather");
  await button(page, "It’s this =1+1").click();
  await expectClasses(page, ["weather: 5", "=1+1: 6"]);

  const expected = new Map<string, [string, number]>();
  const sentences = [
    "Is it going to snow in Zürich?",
    "Please wake me at five",
    "@Octopuses have three hearts",
  ];
  for (const sentence of sentences) expected.set(sentence, await ask(sentence));
  expect([...expected.values()].map(([label]) => label)).toEqual([
    "weather",
    "=1+1",
    "None of these",
  ]);

  await page.getByLabel("Sentences to label").fill(sentences.join("\n"));
  const rows = String(await download(page, "Label the lines")).split("\r\n");
  expect(rows[0]).toBe("\uFEFFtext,answer,closest class,probability,note");
  expect(rows[1]).toMatch(/^Is it going to snow in Zürich\?,weather,weather,0\.\d{4},$/);
  expect(rows[2]).toMatch(/^Please wake me at five,"'=1\+1","'=1\+1",/);
  expect(rows[3]).toMatch(/^"'@Octopuses have three hearts",none of these,/);

  await expectSameAnswers((await exportPrograms(page)).programs, expected);

  expect((await ask("Wird es morgen regnen oder bleibt es trocken?"))[0]).toBe("None of these");
  await expect(page.getByText("This does not look like English")).toBeVisible();
  await page.getByLabel("A new class").fill("cooking recipes");
  await page.getByLabel("A new class").press("Enter");
  await ask("How do I bake bread?");
  await expect(page.getByTestId("share").last()).toContainText(/recipes>?[5-9]\d%/);

  const farFetched = "Are the roads icy in the mountains?";
  await page.getByRole("slider").press("Home");
  expect((await ask(farFetched))[0]).toBe("weather");
  await page.getByRole("slider").press("End");
  await expect(answer(page)).toHaveText("None of these");
});

test("drawings @mouse", async ({ page, host }) => {
  const hand = new Hand(page, false);
  const taught = { heart: SYMBOLS.heart, two: DIGITS[2] };
  await startProject(page, "Drawings", Object.keys(taught));
  for (const [name, strokes] of Object.entries(taught)) {
    await hand.draw(strokes);
    await hand.press(`It’s this ${name}`);
  }
  await reloadOffline(page, host);

  const expected = new Map<string, [string, number]>();
  for (const strokes of Object.values(taught)) {
    const leaning = strokes.map((stroke) =>
      stroke.map(([x, y]) => [0.8 * x + 0.1 * y, y] as const),
    );
    await hand.draw(leaning);
    expected.set(JSON.stringify(leaning), await reading(page));
    await hand.press("Clear");
  }
  expect([...expected.values()].map(([label]) => label)).toEqual(["heart", "two"]);
  await expectSameAnswers((await exportPrograms(page)).programs, expected);
});
