// Each version of the stored notebook, written here as that version wrote it. Never change one.
import { expect } from "@playwright/test";
import { Neuron } from "atlas-neuron";
import { open, test } from "./fixtures.ts";
import { lessons, openFile } from "./lessons.ts";

/** Runs in the page. Its one lesson calls an upright stroke "bar". */
function writeVersion1(damagedFile: boolean) {
  const isInk = (pixel: number) => [13, 14].includes(pixel % 28) && pixel > 112 && pixel < 672;
  const image = Float32Array.from({ length: 784 }, (_, pixel) => Number(isInk(pixel)));
  const notebook = {
    revision: 7,
    lessons: [{ id: "1-2", label: "bar", image }],
    file: damagedFile ? { id: "3-4", name: "old.atlas", bytes: new Uint8Array(99) } : undefined,
  };
  const request = indexedDB.open("atlas-neuron", 1);
  request.onupgradeneeded = () =>
    request.result.createObjectStore("notebook").put(notebook, "current");
  return new Promise((done) => {
    request.onsuccess = () => done(request.result.close());
  });
}

// A file of the site that starts no neuron.
test.beforeEach(({ page }) => page.goto("icon.svg"));

test("lessons stored by version 1 are learned again @mouse", async ({ page }) => {
  await page.evaluate(writeVersion1, false);
  await open(page);
  await expect(lessons(page)).toHaveAccessibleName("Undo lesson 1 of bar");
});

test("a stored neuron that has been damaged costs no lesson @mouse", async ({ page, hand }) => {
  await page.evaluate(writeVersion1, true);
  await open(page);
  await expect(page.getByRole("alert")).toContainText("Your lessons are still stored");
  await hand.press("Dismiss");
  await openFile(page, hand, "good.atlas", (await Neuron.pretrained()).save({ bits: 8 }));
  await expect(lessons(page)).toHaveCount(1);
});
