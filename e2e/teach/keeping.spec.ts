// Nothing is lost: to an edit, a reload, a second tab, full storage or a move to another device.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { DIGITS, SYMBOLS } from "../drawings.ts";
import { settled, test } from "../fixtures.ts";
import { button, type Hand } from "../hand.ts";
import {
  answer,
  card,
  download,
  expectClasses,
  openFiles,
  startProject,
  stored,
  unzip,
} from "./steps.ts";

async function teach(hand: Hand, name: string, strokes = SYMBOLS.heart) {
  await hand.draw(strokes);
  await hand.press(`It’s this ${name}`);
}

async function heartAndTwo(page: Page, hand: Hand) {
  await startProject(page, "Drawings", ["heart", "two"]);
  await teach(hand, "heart");
  await teach(hand, "two", DIGITS[2]);
  await expectClasses(page, ["heart: 1", "two: 1"]);
}

/** Until `sessionStorage.room` is set. */
async function fillStorage(page: Page) {
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...given) {
      if (this.name !== "projects" || sessionStorage.room) return put.apply(this, given);
      throw new DOMException("", "QuotaExceededError");
    };
  });
}

test("every edit counts at once, and can be undone after a reload @touch", async ({
  page,
  hand,
}) => {
  await heartAndTwo(page, hand);
  await teach(hand, "heart", DIGITS[7]);
  await expect(answer(page)).toHaveText("heart");
  await hand.press("drawing 2", card(page, "heart"));
  await hand.press("Move to the chosen class");
  await expect(answer(page)).toHaveText("two");
  await hand.press("Rename two");
  await page.getByLabel("New name").fill("<b>digit</b>");
  await page.keyboard.press("Enter");
  await expect(answer(page)).toHaveText("<b>digit</b>");
  await hand.press("drawing 1", card(page, "<b>digit</b>"));
  await hand.pressCalmly("Delete the selected");
  await hand.press("Join <b>digit</b> into another class");
  await hand.press("Join into the chosen class");
  await expect(answer(page)).toHaveText("heart");
  await hand.pressCalmly("Remove heart");
  await expectClasses(page, []);

  await stored(page);
  await page.reload();
  for (const classes of [
    ["heart: 2"],
    ["heart: 1", "<b>digit</b>: 1"],
    ["heart: 1", "<b>digit</b>: 2"],
    ["heart: 1", "two: 2"],
    ["heart: 2", "two: 1"],
  ]) {
    await hand.press("Undo a change");
    await expectClasses(page, classes);
  }
  await hand.draw(DIGITS[2]);
  await expect(answer(page)).toHaveText("two");
});

test("two tabs add up, and a deleted project comes back @mouse", async ({
  page,
  hand,
  context,
}) => {
  await heartAndTwo(page, hand);
  await stored(page);
  const other = await context.newPage();
  // It hears nothing of the first tab, as if both wrote in the same moment.
  await other.addInitScript(() =>
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }),
  );
  await other.goto(page.url());
  await expectClasses(other, ["heart: 1", "two: 1"]);
  await teach(hand, "heart");
  await stored(page);
  await button(other, "Remove two").click();
  await expectClasses(other, ["heart: 2"]);
  await expectClasses(page, ["heart: 2"]);

  await page.getByRole("link", { name: "Projects" }).click();
  await hand.press("Delete My drawings");
  await expect(button(page, "Restore My drawings")).toBeVisible();
  await hand.press("Restore My drawings");
  await page.getByRole("link", { name: "My drawings" }).click();
  await hand.press("Undo a change");
  await expectClasses(page, ["heart: 2", "two: 1"]);
});

test("with storage full it goes on, says so, and stores all once it can @mouse", async ({
  page,
  hand,
}) => {
  await heartAndTwo(page, hand);
  await stored(page);
  await fillStorage(page);
  await teach(hand, "two", DIGITS[7]);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await expect(answer(page)).toHaveText("two");
  const saved = await unzip(await download(page, "Save as a zip"));
  expect(Object.keys(saved).sort()).toEqual([
    "heart/00001.png",
    "project.json",
    "two/00002.png",
    "two/00003.png",
  ]);

  await page.evaluate(() => sessionStorage.setItem("room", "yes"));
  await hand.press("Try again");
  await stored(page);
  await page.reload();
  await expectClasses(page, ["heart: 1", "two: 2"]);
});

test("emptying the bin erases what was deleted, and nothing else @mouse", async ({
  page,
  hand,
}) => {
  await heartAndTwo(page, hand);
  await hand.press("Remove two");
  await page.getByRole("link", { name: "Projects" }).click();
  page.once("dialog", (dialog) => dialog.accept());
  await hand.press("Empty the bin");
  const examples = () =>
    new Promise((resolve) => {
      const opening = indexedDB.open("atlas-neuron-teach");
      opening.onsuccess = () => {
        const counting = opening.result.transaction("examples").objectStore("examples").count();
        counting.onsuccess = () => resolve(counting.result);
      };
    });
  await expect.poll(() => page.evaluate(examples)).toBe(1);
  await page.getByRole("link", { name: "My drawings" }).click();
  await expectClasses(page, ["heart: 1"]);
});

test("emptying the bin spares what an Undo that is not stored yet brought back @mouse", async ({
  page,
  hand,
}) => {
  await heartAndTwo(page, hand);
  await hand.press("Remove two");
  await stored(page);
  await fillStorage(page);
  await hand.press("Undo a change");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await page.evaluate(() => sessionStorage.setItem("room", "yes"));
  page.once("dialog", (dialog) => dialog.accept());
  await hand.press("Empty the bin");
  await stored(page);
  await page.reload();
  await expectClasses(page, ["heart: 1", "two: 1"]);
});

test("a saved project opens whole elsewhere, whatever its names @mouse", async ({
  page,
  hand,
  browser,
  baseURL,
}) => {
  const names = ["a/b", "A:B", "..", "CON", "<b>", "empty"];
  await startProject(page, "Drawings", names);
  for (const [i, name] of names.slice(0, -1).entries())
    await teach(hand, name, DIGITS[i % 2 ? 2 : 7]);
  const saved = await download(page, "Save the project");

  await using elsewhere = await browser.newPage({ baseURL });
  await openFiles(elsewhere, { "moved.zip": saved });
  await expectClasses(
    elsewhere,
    names.map((name) => `${name}: ${name === "empty" ? 0 : 1}`),
  );
  await settled(elsewhere);
  // Each drawing now also remembers the file that it came from.
  const contents = async (file: Buffer) =>
    Object.entries(await unzip(file)).map(([path, it]) => [
      path,
      it.toString("latin1").replace(/"name":"[^"]*\.png",/g, ""),
    ]);
  expect(await contents(await download(elsewhere, "Save the project"))).toEqual(
    await contents(saved),
  );
});

test("a project that was saved in version 1 opens @mouse", async ({ page, hand }) => {
  const file = readFileSync(join(import.meta.dirname, "../../tests/fixtures/project-v1.zip"));
  await openFiles(page, { "old.zip": file });
  await expectClasses(page, ["heart: 1", "two: 1"]);
  await hand.draw(DIGITS[2]);
  await expect(answer(page)).toHaveText("two");
});

/** Runs in the page: the database as version 1 wrote it, with one step to undo. Never change it. */
function writeVersion1(drawings: unknown[]) {
  const [heart, two] = [
    { id: 2, name: "heart", examples: [4] },
    { id: 3, name: "two", examples: [5] },
  ];
  const project = {
    id: 1,
    kind: "drawings",
    name: "Old drawings",
    created: 1,
    deleted: false,
    familiarShare: 0.999,
    revision: 2,
    history: {
      present: { classes: [heart, two], batch: 9 },
      past: [{ what: "Added a drawing to “two”.", state: { classes: [heart], batch: 8 } }],
      future: [],
    },
  };
  const request = indexedDB.open("atlas-neuron-teach", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("projects").put(project, 1);
    const examples = request.result.createObjectStore("examples");
    for (const [i, content] of drawings.entries())
      examples.put({ id: 4 + i, burst: 6 + i, content }, 4 + i);
    request.result.createObjectStore("embeddings");
  };
  return new Promise((done) => {
    request.onsuccess = () => done(request.result.close());
  });
}

test("a project that was stored by version 1 opens whole @mouse", async ({ page, hand }) => {
  await page.goto("icon.svg");
  await page.evaluate(writeVersion1, [SYMBOLS.heart, DIGITS[2]]);
  await page.goto("teach/#project=1");
  await expectClasses(page, ["heart: 1", "two: 1"]);
  await hand.draw(DIGITS[2]);
  await expect(answer(page)).toHaveText("two");
  await hand.press("Undo a change");
  await expectClasses(page, ["heart: 1"]);
});
