// What a visitor does on the teaching page, and the things that the tests teach it.
import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { BlobReader, BlobWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import Papa from "papaparse";
import sharp from "sharp";
import { wavOf } from "../../web/src/teach/files/wav.ts";
import { settled } from "../fixtures.ts";
import { button } from "../hand.ts";

export type Files = Record<string, Buffer | string>;

export const card = (page: Page, name: string) => page.getByRole("article", { name, exact: true });
export const answer = (page: Page) => page.getByTestId("answer");
export const stored = (page: Page) => expect(page.getByTestId("stored")).toHaveText("Saved");

/** The classes and their sizes, such as "cat: 3". */
export const classSizes = (page: Page) =>
  page
    .getByRole("article")
    .evaluateAll((cards) =>
      cards.map(
        (it) => `${it.ariaLabel}: ${it.querySelector(".title > span")?.textContent?.split(" ")[0]}`,
      ),
    );

export const expectClasses = (page: Page, expected: string[]) =>
  expect.poll(() => classSizes(page)).toEqual(expected);

export async function startProject(page: Page, kind: string, classes: string[] = []) {
  await page.goto("teach/");
  await page.getByRole("button", { name: new RegExp(`^${kind}`) }).click();
  for (const name of classes) {
    await page.getByLabel("A new class").fill(name);
    await page.getByLabel("A new class").press("Enter");
    await expect(card(page, name)).toBeVisible();
  }
}

export async function give(opener: Locator, files: Files) {
  const chooser = opener.page().waitForEvent("filechooser");
  await opener.click();
  const given = Object.entries(files).map(([name, it]) => ({
    name,
    buffer: Buffer.from(it),
    mimeType: "",
  }));
  await (await chooser).setFiles(given);
}

export async function openFiles(page: Page, files: Files) {
  await page.goto("teach/");
  await give(button(page, "Open a zip or CSV"), files);
}

export async function downloadAfter(page: Page, act: () => Promise<unknown>): Promise<Buffer> {
  const arrival = page.waitForEvent("download", { timeout: 0 });
  await act();
  return readFileSync(await (await arrival).path());
}

export const download = (page: Page, name: string) =>
  downloadAfter(page, () => button(page, name).click());

/** Labels the files in bulk, and gives the rows of the file that comes back. */
export async function bulkAnswers(page: Page, asked: Files) {
  const csv = await downloadAfter(page, () => give(button(page, "Label files"), asked));
  const options = { header: true, skipEmptyLines: true };
  return Papa.parse<Record<string, string>>(String(csv), options).data;
}

export async function zip(files: Files): Promise<Buffer> {
  const writer = new ZipWriter(new BlobWriter());
  for (const [path, it] of Object.entries(files))
    await writer.add(path, new BlobReader(new Blob([Buffer.from(it)])));
  return Buffer.from(await (await writer.close()).arrayBuffer());
}

export async function unzip(bytes: Buffer): Promise<Record<string, Buffer>> {
  const files: Record<string, Buffer> = {};
  for (const entry of await new ZipReader(
    new BlobReader(new Blob([Buffer.from(bytes)])),
  ).getEntries()) {
    if (!entry.directory) files[entry.filename] = Buffer.from(await entry.arrayBuffer());
  }
  return files;
}

/** The answer, and the highest probability in per cent. */
export async function reading(page: Page): Promise<[string, number]> {
  await settled(page);
  const shares = await page.locator(".shares .figure").allInnerTexts();
  return [
    await answer(page).innerText(),
    Math.max(...shares.map((it) => Number.parseInt(it.replace(/[<>]/, ""), 10))),
  ];
}

const SHAPES = {
  ring: '<circle r="30" fill="none" stroke="#c22" stroke-width="14"/>',
  fence: '<path d="M-36-40v80M-12-40v80M12-40v80M36-40v80" stroke="#163" stroke-width="10"/>',
  star: '<path d="M0-42L25 34L-40-13H40L-25 34z" fill="#fc0" stroke="#00a" stroke-width="2"/>',
};
export type Shape = keyof typeof SHAPES;

/** What a camera sees behind every thing: a door, a window and a shelf of books. */
const ROOM = `<path d="M-64 44h128v20h-128zM-62-40h20v84h-20z" fill="#975"/>
  <path d="M22-60h38v34h-38zM41-60v34M22-43h38" fill="#bdf" stroke="#444" stroke-width="2"/>
  <path d="M34 30h30M38 29v-18M44 29v-14M50 29v-20M56 29v-16" stroke="#335" stroke-width="4"/>`;

/** A thing held up in the `pose`-th way. */
export function scene(shape: Shape, pose: number, side = 128) {
  const [x, y, turn] = [9 * Math.sin(pose * 2.1), 9 * Math.cos(pose * 1.3), 14 * Math.sin(pose)];
  const place = `translate(${x} ${y}) rotate(${turn}) scale(${1 + 0.15 * Math.cos(pose * 3.7)})`;
  return sharp(
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="-64 -64 128 128" width="${side}" height="${side}">
      <rect x="-64" y="-64" width="128" height="128" fill="#ddd"/>${ROOM}<g transform="${place}">${SHAPES[shape]}</g></svg>`),
  );
}

export const photo = (shape: Shape, pose: number) => scene(shape, pose).jpeg().toBuffer();

/** Stars, which are neither rings nor fences: a doubtful answer shows a misread picture best. */
export const awkwardPictures = async (): Promise<Files> => ({
  "p3.jpg": await scene("star", 1).withIccProfile("p3").jpeg().toBuffer(),
  "turned.jpg": await scene("star", 2).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
  "deep.png": await scene("star", 3).toColourspace("rgb16").png().toBuffer(),
  "clear.png": await sharp(await photo("star", 4))
    .ensureAlpha(0.5)
    .png()
    .toBuffer(),
  "large.jpg": await scene("star", 5, 1500).jpeg().toBuffer(),
});

export const FAKE_DEVICES = [
  "--use-fake-device-for-media-stream",
  "--use-fake-ui-for-media-stream",
];

export const wav = async (samples: number[], rate = 16_000) =>
  Buffer.from(await wavOf({ samples: Float32Array.from(samples), rate }).arrayBuffer());

const wave = (turns: number) => Math.sin(2 * Math.PI * turns);

/** By the time in seconds, and a pitch near 1. */
const NOISES = {
  whistle: (time: number, pitch: number) => wave(pitch * (1200 + 1500 * time) * time),
  buzz: (time: number, pitch: number) => ((pitch * 140 * time) % 1) - 0.5,
  hiss: (time: number, pitch: number) => wave(pitch * 1e9 * time ** 3) / 2,
};
export type Noise = keyof typeof NOISES;

/** The noise, made in each of these ways, with a pause after each. */
export function take(noise: Noise, ways: number[], rate = 16_000) {
  const samples = ways.flatMap((way) => {
    const [pitch, seconds] = [1 + 0.1 * Math.sin(way * 2.1), 0.3 + 0.05 * Math.cos(way * 1.3)];
    return Array.from({ length: 0.9 * rate }, (_, i) => {
      const swell = i / rate < seconds ? wave(i / rate / seconds / 2) : 0;
      return 0.4 * Math.sqrt(swell) * NOISES[noise](i / rate, pitch);
    });
  });
  return wav(samples, rate);
}

export const SENTENCES = {
  weather: [
    "Will it rain tomorrow?",
    "How hot is it going to be today?",
    "What is the forecast for the weekend?",
    "Do I need an umbrella this afternoon?",
    "Is it cold outside?",
  ],
  alarm: [
    "Wake me up at seven",
    "Set an alarm for half past six",
    "I need an alarm tomorrow morning",
    "Cancel my alarm",
    "Change my wake-up time to eight",
  ],
};
