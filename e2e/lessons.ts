// Steps that the tests of teaching share.
import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import type { Stroke } from "atlas-neuron";
import { figure } from "./fixtures.ts";
import { button, type Hand } from "./hand.ts";

export const lessonsFigure = (page: Page) => figure(page, "Teach it");

export const lessons = (page: Page) => page.getByTestId("lesson");

export const classes = (page: Page) => page.getByTestId("scores").getByRole("rowheader");

export const UNDO = "Undo a change to the neuron";

export const lastStep = (page: Page) => lessonsFigure(page).getByTestId("last-step");

export async function teach(page: Page, hand: Hand, name: string, strokes: Stroke[]) {
  const before = await lessons(page).count();
  await hand.draw(strokes, "lesson-pad");
  await page.getByLabel("What is it?").fill(name);
  await hand.press("Teach");
  await expect(lessons(page)).toHaveCount(before + 1);
  await expect(page.getByTestId("guess")).toBeEmpty();
}

export async function expectRead(page: Page, hand: Hand, strokes: Stroke[], label: string) {
  await hand.draw(strokes, "lesson-pad");
  await expect(page.getByTestId("guess")).toHaveText(label);
  await hand.press("Clear", lessonsFigure(page));
}

export async function download(page: Page, hand: Hand) {
  const file = page.waitForEvent("download");
  await hand.press("Download");
  return readFile(await (await file).path());
}

export const openFile = (page: Page, hand: Hand, name: string, bytes: Uint8Array) =>
  hand.give(button(page, "Open"), name, Buffer.from(bytes));
