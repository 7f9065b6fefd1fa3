// Each version of the stored notebook, written here as that version wrote it. Never change one.
import { expect } from "@playwright/test";
import { Neuron } from "atlas-neuron";
import { batch, readMnist } from "../tools/pretraining/digits.ts";
import { DIGITS, SYMBOLS } from "./drawings.ts";
import { open, test } from "./fixtures.ts";
import { classes, expectRead, lessons, lessonsFigure, openFile, teach, UNDO } from "./lessons.ts";

/** Runs in the page. Its one lesson calls an upright stroke "bar". A file comes as Base64. */
function writeVersion1({ file, withSteps }: { file?: string; withSteps?: boolean }) {
  const isInk = (pixel: number) => [13, 14].includes(pixel % 28) && pixel > 112 && pixel < 672;
  const image = Float32Array.from({ length: 784 }, (_, pixel) => Number(isInk(pixel)));
  const notebook = {
    revision: 7,
    lessons: [{ id: "1-2", label: "bar", image }],
    ...(withSteps && { past: [{ what: "Taught “bar”.", state: { lessons: [] } }], future: [] }),
    file: file && {
      id: "3-4",
      name: "old.atlas",
      bytes: Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0)),
    },
  };
  const request = indexedDB.open("atlas-neuron", 1);
  request.onupgradeneeded = () =>
    request.result.createObjectStore("notebook").put(notebook, "current");
  return new Promise((done) => {
    request.onsuccess = () => done(request.result.close());
  });
}

// Version 1 read digits by their pixels.
const onPixels = await Neuron.create({ inputSize: 784, deskew: true });
onPixels.learn(...batch(readMnist("t10k")), { page: "new" });

// A file of the site that starts no neuron.
test.beforeEach(({ page }) => page.goto("icon.svg"));

for (const [base, file] of [
  ["the pretrained neuron", undefined],
  ["old.atlas", Buffer.from(onPixels.save({ bits: 8 })).toString("base64")],
]) {
  test(`lessons stored by version 1 open whole, on ${base} @mouse`, async ({ page, hand }) => {
    await page.evaluate(writeVersion1, { file });
    await open(page);
    await expect(lessons(page)).toHaveAccessibleName("Delete lesson 1 of bar");
    await expect(page.getByTestId("keeping")).toContainText(`Built on ${base}.`);
    await expect(classes(page)).toHaveText([..."0123456789", "bar"]);
    await expectRead(page, hand, DIGITS[3], "3");

    await teach(page, hand, "heart", SYMBOLS.heart);
    await hand.pressCalmly("Reset", lessonsFigure(page));
    await expect(lessons(page)).toHaveCount(0);
    await page.reload();
    await hand.press(UNDO);
    await expect(lessons(page)).toHaveCount(2);
    await expect(page.getByTestId("keeping")).toContainText(`Built on ${base}.`);
    await expectRead(page, hand, SYMBOLS.heart, "heart");
  });
}

test("a step that was stored by version 1 can be undone @mouse", async ({ page, hand }) => {
  await page.evaluate(writeVersion1, { withSteps: true });
  await open(page);
  await expect(lessons(page)).toHaveCount(1);
  await hand.press(UNDO);
  await expect(lessons(page)).toHaveCount(0);
});

test("a stored neuron that has been damaged costs no lesson @mouse", async ({ page, hand }) => {
  await page.evaluate(writeVersion1, { file: Buffer.alloc(99).toString("base64") });
  await open(page);
  await expect(page.getByRole("alert")).toContainText("Your lessons are still stored");
  await hand.press("Dismiss");
  await openFile(page, hand, "good.atlas", (await Neuron.forDigits()).save({ bits: 8 }));
  await expect(lessons(page)).toHaveCount(1);
});
