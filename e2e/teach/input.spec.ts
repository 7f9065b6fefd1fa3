// Files from elsewhere, things that go wrong, and other ways to use the page.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { settled, test } from "../fixtures.ts";
import { button } from "../hand.ts";
import {
  answer,
  card,
  expectClasses,
  give,
  openFiles,
  photo,
  SENTENCES,
  scene,
  startProject,
  zip,
} from "./steps.ts";

const withoutModels = (page: Page) =>
  page.context().route("**/models/**", (route) => route.fulfill({ status: 404 }));

const bring = (target: Locator, how: "drop" | "paste", picture: Buffer) =>
  target.evaluate(
    (element: HTMLElement, [how, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "brought.jpg"));
      const init = { bubbles: true, dataTransfer: transfer, clipboardData: transfer };
      element.focus();
      element.dispatchEvent(
        how === "drop" ? new DragEvent(how, init) : new ClipboardEvent(how, init),
      );
    },
    [how, [...picture]] as const,
  );

test("photos come as a zip, folders, files, a drop or a paste, even without the model @mouse", async ({
  page,
}) => {
  await withoutModels(page);
  await openFiles(page, {
    "things.zip": await zip({
      "things/Ringe ü/1.jpg": await photo("ring", 1),
      "things/Ringe ü/2.WEBP": await scene("ring", 2, 1500).webp().toBuffer(),
      "things/Ringe ü/notes.jpg": "no picture",
      "things/fence/1.png": await scene("fence", 1).png().toBuffer(),
      "things/fence/cut.png": (await scene("fence", 1).png().toBuffer()).subarray(0, 30),
      "things/.DS_Store": "clutter",
      "__MACOSX/things/fence/._1.png": "clutter",
    }),
  });
  await expectClasses(page, ["fence: 1", "Ringe ü: 2"]);
  await expect(page.getByText("Whoever runs the site gets the models")).toContainText(
    "./scripts/models",
  );
  await expect(page.locator(".problems")).toContainText(
    /2 files could not be read.*cut\.png.*notes\.jpg/,
  );
  await button(page, "Dismiss").click();

  for (const shape of ["fence", "star"] as const) {
    const path = test.info().outputPath("more", shape, "1.jpg");
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, await photo(shape, 4));
  }
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Import folders").click();
  await (await chooser).setFiles(test.info().outputPath("more"));
  await expectClasses(page, ["fence: 2", "Ringe ü: 2", "star: 1"]);
  await give(button(page, "Add files to star"), {
    "a.jpg": await photo("star", 1),
    "b.jpg": await photo("star", 2),
  });
  await bring(card(page, "fence"), "drop", await photo("fence", 5));
  await bring(card(page, "Ringe ü"), "paste", await photo("ring", 5));
  await expectClasses(page, ["fence: 3", "Ringe ü: 3", "star: 3"]);

  await page.context().unrouteAll();
  await button(page, "Try again").click();
  await bring(page.locator(".viewfinder"), "drop", await photo("star", 1));
  await expect(answer(page)).toHaveText("star");
});

test("a damaged or huge zip gets a plain message, and makes no project @mouse", async ({
  page,
}) => {
  const good = await zip({ "cat/1.jpg": Buffer.alloc(100_000) });
  const claiming = (size: number) => {
    const copy = Buffer.from(good);
    copy.writeUInt32LE(size, copy.lastIndexOf("PK\x01\x02") + 24);
    return copy;
  };
  for (const [file, cause] of [
    [good.subarray(0, 60), "It is damaged, or not a zip."],
    [claiming(4e9), "It unpacks to more than 2 GB."],
    [claiming(10), "It is damaged inside the zip."],
    [
      await zip({ "project.json": '{"format":"atlas-neuron project","version":3}' }),
      "a newer version",
    ],
    [await zip({}), "There was no example in that."],
  ] as const) {
    await openFiles(page, { "given.zip": file });
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(page.getByText("Your projects")).toHaveCount(0);
  }
});

test("a refused or missing camera or microphone is told in words @mouse", async ({ page }) => {
  await withoutModels(page);
  await page.addInitScript(() => {
    const causes = ["NotAllowedError", "NotFoundError"];
    navigator.mediaDevices.getUserMedia = () =>
      Promise.reject(new DOMException("", causes.shift()));
  });
  for (const [kind, device] of Object.entries({ Photos: "camera", Sounds: "microphone" })) {
    await startProject(page, kind);
    for (const words of [`The ${device} was refused.`, `This device has no ${device}.`]) {
      await button(page, `Use ${device}`).click();
      await expect(page.getByRole("alert").first()).toContainText(words);
    }
  }
});

test("the keyboard alone draws, teaches, deletes and undoes @mouse", async ({ page }) => {
  async function reach(target: Locator) {
    await target.waitFor();
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((it) => it === document.activeElement)) return;
      await page.keyboard.press("Tab");
    }
    throw new Error(`Tab does not reach ${target}`);
  }
  async function use(target: Locator, ...keys: string[]) {
    await reach(target);
    for (const key of keys) await page.keyboard.press(key);
  }
  await page.goto("teach/");
  await use(page.getByRole("button", { name: /^Drawings/ }), "Enter");
  for (const [name, key] of [
    ["-", "ArrowRight"],
    ["I", "ArrowUp"],
  ] as const) {
    await use(page.getByLabel("A new class"), name, "Enter");
    await use(page.getByRole("application"), "Space", key, key, key, "Space");
    await use(button(page, `It’s this ${name}`), "Enter");
  }
  await use(page.getByRole("application"), "Space", "ArrowLeft", "ArrowLeft", "Space");
  await expect(answer(page)).toHaveText("-");
  await use(button(card(page, "I"), "drawing 1"), "Space");
  await use(button(page, "Delete the selected"), "Enter");
  await expectClasses(page, ["-: 1", "I: 0"]);
  await use(button(page, "Undo a change"), "Enter");
  await expectClasses(page, ["-: 1", "I: 1"]);
  await page.keyboard.press("Control+Shift+Z");
  await expectClasses(page, ["-: 1", "I: 0"]);
});

test("it points to a stray example, and axe finds no violation in either theme @touch", async ({
  page,
  hand,
  viewport,
}) => {
  async function expectSound() {
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport?.width);
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
    }
  }
  await page.goto("teach/");
  await expect(page.getByRole("heading")).toBeVisible();
  await expectSound();

  const long = "Donaudampfschifffahrtsgesellschaftswetterbericht";
  const rows = [
    ...SENTENCES.weather.map((text) => `${text},${long}`),
    ...[...SENTENCES.alarm, "Will it be hot this weekend?"].map((text) => `${text},alarm`),
  ];
  await give(button(page, "Open a zip or CSV"), { "requests.csv": rows.join("\n") });
  await page.getByRole("dialog").waitFor();
  await expectSound();
  await hand.press("Use these columns");
  await expect(page.getByTestId("suspect").first()).toContainText("Will it be hot this weekend?");
  await page.getByLabel("Try a sentence").fill("Will it snow?");
  await expect(answer(page)).toHaveText(long);
  await settled(page);
  await page.evaluate(() => scrollTo(0, 0));
  await expectSound();
  await hand.press(`Move it to ${long}`);
  await expectClasses(page, [`${long}: 6`, "alarm: 5"]);
  await expect(card(page, "alarm").getByTestId("score")).toContainText("100% right");
});
