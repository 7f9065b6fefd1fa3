// Lessons in storage and neurons in files, when all goes well and when it does not.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { Neuron } from "atlas-neuron";
import { DIGITS, SYMBOLS } from "./drawings.ts";
import { exhaustMemory, open, test, workerOf } from "./fixtures.ts";
import { button, Hand } from "./hand.ts";
import {
  classes,
  download,
  expectRead,
  lastStep,
  lessons,
  lessonsFigure,
  openFile,
  teach,
} from "./lessons.ts";

const ROOT = join(import.meta.dirname, "..");

test.beforeEach(async ({ page, hand }) => {
  await open(page);
  await teach(page, hand, "heart", SYMBOLS.heart);
});

test("two tabs that teach at once keep each other's lessons @mouse", async ({
  page,
  hand,
  hasTouch,
}) => {
  const other = await page.context().newPage();
  await open(other);
  await expect(lessons(other)).toHaveCount(1);
  await new Hand(other, hasTouch).draw(SYMBOLS.A, "lesson-pad");
  await other.getByLabel("What is it?").fill("A");
  await page.bringToFront();
  await hand.draw(SYMBOLS.arrow, "lesson-pad");
  await page.getByLabel("What is it?").fill("arrow");

  await Promise.all([page, other].map((tab) => button(tab, "Teach").dispatchEvent("click")));
  for (const tab of [page, other]) await expect(lessons(tab)).toHaveCount(3);
  await other.close();
  await page.reload();
  await expectRead(page, hand, SYMBOLS.A, "A");
});

test("opens a downloaded neuron, and one that the command trained @mouse", async ({
  page,
  hand,
  hasTouch,
}, info) => {
  const file = await download(page, hand);
  await hand.pressCalmly("Reset", lessonsFigure(page));
  await expect(classes(page)).toHaveCount(10);
  await openFile(page, hand, "mine.atlas", file);
  await expect(page.getByTestId("keeping")).toContainText("Built on mine.atlas.");
  await page.reload();
  await expectRead(page, hand, SYMBOLS.heart, "heart");
  await expect(page.getByTestId("from-file")).toHaveText("From mine.atlas");

  await teach(page, hand, "arrow", SYMBOLS.arrow);
  const [data, out] = [`${process.env.ATLAS_MNIST}/t10k-images-idx3-ubyte`, info.outputPath("m")];
  const preset = hasTouch ? "plus" : "paper";
  const command = ["train", data, "--preset", preset, "--out", out];
  execFileSync(join(ROOT, "build/native/atlas"), command, { stdio: "pipe" });
  await openFile(page, hand, "trained.atlas", readFileSync(out));
  await expect(page.getByTestId("own-page").first()).toContainText("10,000 images");
  await expect(lastStep(page)).toContainText("It does not know “heart”.");
  await expectRead(page, hand, DIGITS[3], "3");
  await expectRead(page, hand, SYMBOLS.arrow, "arrow");
});

test("a file that cannot be used is refused, and nothing is lost @mouse", async ({
  page,
  hand,
}) => {
  const good = readFileSync(join(ROOT, "models/digits.atlas"));
  const narrow = await Neuron.create({ inputSize: 3 });
  narrow.learn(Float32Array.of(1, 2, 3), ["a"]);
  const files: [string, Uint8Array, RegExp][] = [
    ["cut.atlas", good.subarray(0, 5000), /cut/],
    ["flipped.atlas", good.map((byte, at) => (at === 5000 ? ~byte : byte)), /damaged/],
    ["notes.txt", Buffer.from("Milk, eggs, flour, and something for the cat."), /not an? /i],
    ["narrow.atlas", narrow.save(), /reads 3 numbers, not 28 by 28 pixels/],
    ["blank.atlas", (await Neuron.create({ inputSize: 784 })).save(), /without a class/],
  ];
  for (const [name, bytes, cause] of files) {
    await openFile(page, hand, name, bytes);
    await expect(page.getByRole("alert").locator("strong")).toContainText(`${name} could not be`);
    await expect(page.getByTestId("cause")).toContainText(cause);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("alert")).toBeHidden();
  }
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File(Array(251).fill(new Blob([new Uint8Array(1e6)])), "film.atlas"),
    );
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await expect(page.getByTestId("cause")).toContainText("250.0 MB at most");
  await page.reload();
  await expect(page.getByTestId("keeping")).toContainText("Built on the pretrained neuron.");
  await expectRead(page, hand, SYMBOLS.heart, "heart");
});

test("asks the browser to keep the lessons, and says whether it will @mouse", async ({
  page,
  hand,
}) => {
  await expect(page.getByTestId("keeping")).toContainText("may clear them");
  await page.addInitScript(() => {
    navigator.storage.persist = async () => true;
  });
  await page.reload();
  await expect(lessons(page)).toHaveCount(1);
  await expect(page.getByTestId("keeping")).toContainText("may clear them");
  await teach(page, hand, "arrow", SYMBOLS.arrow);
  await expect(page.getByTestId("keeping")).toContainText("until you clear its data");
});

test("lessons work when storage is full or refused, and are stored later @mouse", async ({
  page,
  hand,
}) => {
  const worker = workerOf(page, "reader");
  const mend = await worker.evaluateHandle(() => {
    const [{ put }, { open }] = [IDBObjectStore.prototype, IDBFactory.prototype];
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
    return () => {
      IDBObjectStore.prototype.put = put;
      IDBFactory.prototype.open = open;
    };
  });
  await teach(page, hand, "arrow", SYMBOLS.arrow);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await hand.press("Dismiss");

  await worker.evaluate(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await teach(page, hand, "A", SYMBOLS.A);
  await expect(page.getByRole("alert")).toContainText("refuses to store");
  await hand.press("Dismiss");
  await expect(page.getByTestId("keeping")).toContainText("Not stored");
  await expectRead(page, hand, SYMBOLS.arrow, "arrow");

  await mend.evaluate((run) => run());
  await teach(page, hand, "1", DIGITS[1]);
  await page.reload();
  await expect(lessons(page)).toHaveCount(4);
});

test("a lack of memory or of SIMD gives a message, and loses nothing @mouse", async ({
  page,
  context,
  hand,
}) => {
  const large = await Neuron.forDigits();
  for (let doubling = 0; doubling < 2; doubling++) large.merge(large.clone());
  await exhaustMemory(page, "reader");
  await openFile(page, hand, "large.atlas", large.save({ bits: 8 }));
  await expect(page.getByRole("alert")).toContainText("This device has run out of memory.");
  await hand.press("Dismiss");
  await expectRead(page, hand, SYMBOLS.heart, "heart");

  await page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("This browser lacks WebAssembly SIMD.");
  const updated = await context.newPage();
  await open(updated);
  await expect(lessons(updated)).toHaveCount(1);
});
