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
  FAKE_DEVICES,
  give,
  reading,
  SENTENCES,
  type Shape,
  scene,
  startProject,
  stored,
  take,
  wav,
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

/** Until the meter has shown so many sounds, and the pause after the last. */
const untilPauses = (page: Page, count: number) =>
  page.getByRole("meter").evaluate(
    (meter, count) =>
      new Promise<void>((resolve) => {
        let [loud, pauses] = [false, 0];
        new MutationObserver(() => {
          const level = Number(meter.ariaValueNow);
          if (loud && level < 10 && ++pauses === count) resolve();
          loud = level > 50 || (loud && level >= 10);
        }).observe(meter, { attributes: true });
      }),
    count,
  );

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
  const args = [...FAKE_DEVICES, `--use-file-for-fake-video-capture=${tape}`];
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
  await button(page, "Hold to record ring").click();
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

test("sounds, through a microphone, on a phone @mouse", async ({
  playwright,
  launchOptions,
  host,
}) => {
  // Chromium reads this file anew each time that the microphone is turned on, and plays it in a loop.
  const tape = test.info().outputPath("microphone.wav");
  const args = [...FAKE_DEVICES, `--use-file-for-fake-audio-capture=${tape}`];
  await using browser = await playwright.chromium.launch({ ...launchOptions, args });
  const viewport = { width: 360, height: 640 };
  const page = await browser.newPage({ baseURL: host.url, viewport, serviceWorkers: "allow" });
  await page.addInitScript(() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) =>
      Object.assign(window, { microphone: await open(wanted) }).microphone;
    window.Audio = class extends Audio {
      constructor() {
        super();
        Object.assign(window, { player: this });
      }
    };
  });
  async function listenTo(sound: Buffer) {
    writeFileSync(tape, sound);
    await button(page, "Use microphone").click();
  }
  await startProject(page, "Sounds", ["whistle", "buzz"]);

  await listenTo(await wav(Array(16_000).fill(0)));
  await button(page, "Hold to record buzz").click();
  await expect(page.getByRole("alert")).toContainText("Nothing was heard");
  await button(page, "Stop microphone").click();

  await listenTo(await take("whistle", [1, 2, 3, 4, 5]));
  const record = button(page, "Hold to record whistle");
  await expect(record).toBeInViewport({ ratio: 1 });
  await untilPauses(page, 1);
  await record.hover();
  await page.mouse.down();
  await untilPauses(page, 3);
  await page.mouse.up();
  await expect(page.getByTestId("last-step")).toHaveText(/^Added \d+ sounds to “whistle”.$/);
  await button(page, "Stop microphone").click();
  await give(button(page, "Add files to buzz"), {
    "take.wav": await take("buzz", [1, 2, 3], 44_100),
    "silence.wav": await wav(Array(8000).fill(0)),
    "broken.mp3": "no sound",
  });
  await expect(page.locator(".problems")).toContainText(/broken.mp3.*damaged.*silence.wav.*silent/);
  await button(page, "Dismiss").click();
  await button(card(page, "buzz"), "Play sound 2").click();
  await page.waitForFunction("window.player?.ended && player.duration > 0.2");
  await button(card(page, "buzz"), "Select sound 3").click();
  await button(page, "Delete the selected").click();
  await expect(card(page, "buzz")).toContainText("2 sounds");
  await button(page, "Undo a change").click();
  await expect(card(page, "buzz")).toContainText("3 sounds");

  await reloadOffline(page, host);
  const tried = {
    "a.wav": await take("whistle", [7], 48_000),
    "b.wav": await take("buzz", [8]),
    "c.wav": await wav(Array(8000).fill(0)),
  };
  const expected = new Map<string, [string, number]>();
  for (const [name, sound] of Object.entries(tried)) {
    await give(button(page, "Try a sound"), { [name]: sound });
    await expect(button(page, `Play ${name}`)).toBeVisible();
    expected.set(name, await reading(page));
  }
  expect([...expected.values()].map(([label]) => label)).toEqual([
    "whistle",
    "buzz",
    "None of these",
  ]);
  const { cwd, programs } = await exportPrograms(page, tried);
  await expectSameAnswers(programs, expected);
  await expectAsTheCommand(page, cwd, { "hiss.wav": await take("hiss", [1], 22_050) });

  await listenTo(await take("buzz", [4, 5]));
  await expect.poll(() => answer(page).innerText(), { intervals: [50] }).toBe("buzz");
  await page.getByRole("link", { name: "Projects" }).click();
  await page.waitForFunction("!microphone.active");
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
