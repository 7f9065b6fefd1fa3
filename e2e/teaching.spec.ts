import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { digitFromStrokes, Neuron } from "atlas-neuron";
import { DIGITS, SYMBOLS, unsteadyHand } from "./drawings.ts";
import { numberIn, open, settled, test } from "./fixtures.ts";
import { boxOf, button } from "./hand.ts";
import {
  classes,
  download,
  expectRead,
  lastStep,
  lessons,
  lessonsFigure,
  openFile,
  teach,
  UNDO,
} from "./lessons.ts";

const TEN = [..."0123456789"];

function mnistAccuracy(neuron: Neuron) {
  const read = (name: string) => readFileSync(`${process.env.ATLAS_MNIST}/t10k-${name}-ubyte`);
  const images = new Float32Array(read("images-idx3").subarray(16)).map((byte) => byte / 255);
  return neuron.accuracy(images, [...read("labels-idx1").subarray(8)]);
}

test.beforeEach(({ page }) => open(page));

test("one tap corrects an answer, for the next drawing too", async ({ page, hand }) => {
  const prediction = page.getByTestId("prediction");
  await hand.draw(DIGITS[7]);
  await expect(prediction).toHaveText("7");
  await hand.press("It is 1");
  await expect(prediction).toHaveText("1");
  await hand.press("Undo that");
  await expect(prediction).toHaveText("7");
  await hand.press("It is 1");
  await expect(prediction).toHaveText("1");

  await page.reload();
  await hand.draw(DIGITS[7].map((stroke) => stroke.map(([x, y]) => [0.9 * x + 3, 0.9 * y])));
  await expect(prediction).toHaveText("1");
  await expect(page.getByTestId("contender").first()).toContainText("your lessons");
});

test("a double tap on Undo that takes back one correction, and stays in place @mouse", async ({
  page,
  hand,
}) => {
  const prediction = page.getByTestId("prediction");
  await hand.draw(DIGITS[7]);
  for (const digit of "12") {
    await hand.press(`It is ${digit}`);
    await expect(prediction).toHaveText(digit);
  }
  await expect(button(page, "Rename your lessons of 2")).toBeVisible();
  for (const digit of "17") {
    const { x, y, width, height } = await boxOf(button(page, "Undo that"));
    await page.mouse.move(x + width / 2, y + height / 2);
    // The second tap lands on whatever the first has brought there.
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await expect(prediction).toHaveText(digit);
    }
  }
  expect(page.url()).not.toContain("#teach");
});

test("a symbol from a file has one row, also once it is taught again @mouse", async ({
  page,
  hand,
}) => {
  const neuron = await Neuron.forDigits();
  neuron.learn(await digitFromStrokes(SYMBOLS.heart), ["heart"]);
  await openFile(page, hand, "mine.atlas", neuron.save({ bits: 8 }));
  await expect(page.getByTestId("from-file")).toBeVisible();
  await teach(page, hand, "heart", SYMBOLS.heart);
  await expect(page.locator("[data-label=heart]")).toHaveCount(1);
  await hand.press("Forget class heart");
  await expect(classes(page)).toHaveText(TEN);
});

test("three symbols from five drawings each are read, and the digits stay @mouse", async ({
  page,
  hand,
}) => {
  const vary = unsteadyHand(1);
  for (const [name, shape] of Object.entries(SYMBOLS)) {
    for (let lesson = 0; lesson < 5; lesson++) await teach(page, hand, name, vary(shape));
  }
  for (const [name, shape] of Object.entries(SYMBOLS)) await expectRead(page, hand, shape, name);
  await boxOf(page.getByTestId("digit-accuracy"));
  await expect(page.getByTestId("now")).toContainText("%");
  await settled(page);
  const shown = async (when: string) => numberIn(page.getByTestId(when));
  expect(await shown("before")).toBeGreaterThan(98.5);
  expect((await shown("before")) - (await shown("now"))).toBeLessThanOrEqual(0.21);

  // The same neuron, on more drawings and digits than a hand has time for.
  const taught = await Neuron.load(await download(page, hand));
  for (const [name, shape] of Object.entries(SYMBOLS)) {
    const fresh = await Promise.all(
      Array.from({ length: 200 }, () => digitFromStrokes(vary(shape))),
    );
    const right = fresh.filter((image) => taught.classify(image)[0] === name).length;
    console.log(`${name}: ${right} of ${fresh.length} fresh drawings`);
    expect(right / fresh.length).toBeGreaterThanOrEqual(0.9);
  }
  const [before, after] = [mnistAccuracy(await Neuron.forDigits()), mnistAccuracy(taught)];
  console.log(`MNIST: ${before} before, ${after} after`);
  expect(Math.abs(after - before)).toBeLessThanOrEqual(0.002);
});

test("undoes lessons, and renames and forgets classes", async ({ page, hand }) => {
  await teach(page, hand, "heart", SYMBOLS.heart);
  await teach(page, hand, "arrow", SYMBOLS.arrow);
  await teach(page, hand, "A", SYMBOLS.A);
  await hand.press(UNDO);
  await expect(classes(page)).toHaveText([...TEN, "arrow", "heart"]);
  await hand.pressCalmly("Delete lesson 1 of arrow");
  await expect(classes(page)).toHaveText([...TEN, "heart"]);

  await hand.press("Rename class heart");
  await page.getByLabel("New name").fill("7");
  await hand.press("Rename");
  await expect(page.getByRole("alert")).toContainText("There is a class named “7” already.");
  await page.getByLabel("New name").fill("<b>x</b>");
  await page.getByLabel("New name").press("Enter");
  await expect(classes(page).filter({ hasText: "x" })).toHaveText("<b>x</b>");
  await expectRead(page, hand, SYMBOLS.heart, "<b>x</b>");
  await expect(page.locator("b").filter({ hasText: /^x$/ })).toHaveCount(0);

  await hand.pressCalmly("Forget your lessons of <b>x</b>");
  await expect(classes(page)).toHaveText(TEN);
  await expect(lessons(page)).toHaveCount(0);
});

test("a double tap deletes once, and Undo brings it back, after a reload too", async ({
  page,
  hand,
}) => {
  const vary = unsteadyHand(2);
  for (const name of ["A", "A", "heart"] as const)
    await teach(page, hand, name, vary(SYMBOLS[name]));
  for (const [name, left, said] of [
    ["Delete lesson 1 of A", 2, "Deleted a lesson of “A”."],
    ["Forget your lessons of A", 1, "Forgot 2 lessons of “A”."],
    ["Reset", 0, "Reset to the pretrained neuron."],
  ] as const) {
    await hand.doubleTap(button(lessonsFigure(page), name));
    await expect(lastStep(page)).toHaveText(said);
    await expect(lastStep(page)).toBeInViewport();
    await expect(lessons(page)).toHaveCount(left);
    if (left === 0) await page.reload();
    await hand.press(UNDO);
    await expect(lessons(page)).toHaveCount(3);
  }
});

test("a renamed digit costs no accuracy, and the keyboard keeps its place @mouse", async ({
  page,
  hand,
}) => {
  await hand.tap(lessonsFigure(page).getByText("and other classes"));
  await hand.press("Rename class 7");
  await page.getByLabel("New name").press("Escape");
  await expect(button(page, "Rename class 7")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.getByLabel("New name").fill("1");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toBeVisible();
  await page.getByLabel("New name").fill("seven");
  await page.keyboard.press("Enter");
  await expect(button(page, "Rename class seven")).toBeFocused();

  const accuracy = page.getByTestId("digit-accuracy");
  await boxOf(accuracy);
  await expect(accuracy).toContainText("Counting “seven” as 7.");
  await expect(page.getByTestId("now")).toHaveText(await page.getByTestId("before").innerText());

  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(button(page, UNDO)).toBeFocused();
  await expect(accuracy).toContainText("No class stands for 7");
  await button(page, "Rename class 8").press("Escape");
  await expect(button(page, "Rename class 8")).toBeHidden();
});

test("a correction holds against a look-alike, and a lesson that is outvoted says so @mouse", async ({
  page,
  hand,
}) => {
  const vary = unsteadyHand(3);
  for (let lesson = 0; lesson < 5; lesson++) await teach(page, hand, "I", vary(DIGITS[1]));
  await hand.draw(vary(DIGITS[1]));
  await hand.press("It is 1");
  await expect(lessons(page)).toHaveCount(6);
  await expect(page.getByTestId("prediction")).toHaveText("1");
  await expect(page.getByTestId("correction")).toContainText("Learned as 1.");

  // No hand draws the same image twice. With two names for one, either must lose.
  await page.evaluate(() =>
    new Promise((done) => {
      const opening = indexedDB.open("atlas-neuron");
      opening.onsuccess = () => {
        const store = opening.result.transaction("projects", "readwrite").objectStore("projects");
        const reading = store.get(0);
        reading.onsuccess = () => {
          const { lessons } = reading.result.history.present;
          lessons.push({ ...lessons.at(-1), id: "twin", label: "l" });
          store.put(reading.result, 0);
        };
        store.transaction.oncomplete = done;
      };
    }).then(() => undefined),
  );
  await page.reload();
  await expect(lessonsFigure(page)).toContainText(/still read as “.+”: they look alike/);
});

test("forgets a pretrained class and a page, and resets", async ({ page, hand }) => {
  const pages = page.getByTestId("own-page");
  const pretrained = await pages.count();
  await teach(page, hand, "heart", SYMBOLS.heart);
  await hand.tap(lessonsFigure(page).getByText("and other classes"));
  await hand.pressCalmly("Forget class 7");
  await expect(classes(page)).toHaveText([..."012345689", "heart"]);
  await hand.pressCalmly("Forget page 1");
  await expect(pages).toHaveCount(pretrained);

  await page.reload();
  await expect(pages).toHaveCount(pretrained);
  await expect(page.getByTestId("keeping")).toContainText("the pretrained neuron, edited.");
  await expectRead(page, hand, SYMBOLS.heart, "heart");
  await hand.pressCalmly("Reset", lessonsFigure(page));
  await expect(classes(page)).toHaveText(TEN);
  await expectRead(page, hand, DIGITS[7], "7");
});
