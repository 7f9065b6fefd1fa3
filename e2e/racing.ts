// Steps that the tests of the race's four figures share.
import { expect, type Page } from "@playwright/test";
import { numberIn, settled } from "./fixtures.ts";
import type { Hand } from "./hand.ts";

export const controls = (page: Page) => page.getByRole("group", { name: "Training" });

export async function command(page: Page, hand: Hand, name: string) {
  await hand.press(name, controls(page));
  await settled(page);
}

export async function finish(page: Page) {
  await expect(controls(page).getByRole("status")).toContainText("Done");
  await settled(page);
}

export async function playToEnd(page: Page, hand: Hand) {
  await hand.press("Play", controls(page));
  await finish(page);
}

export const imagesShown = (page: Page) => numberIn(page.getByTestId("tally"));

/** In per cent. Worlds count from 1, as on the page. */
export const accuracyOf = (page: Page, racer: "sgd" | "replay" | "neuron", world: number) =>
  numberIn(page.getByTestId(`${racer}-accuracy`).nth(world - 1));
