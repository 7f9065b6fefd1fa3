import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { figure, numberIn, settled, test } from "./fixtures.ts";
import { boxOf } from "./hand.ts";

async function openLocks(page: Page) {
  await page.goto("./locks/");
  await expect(page.getByTestId("steps").first()).toContainText("Step 0");
}

const pictureIn = (canvas: Locator) => canvas.evaluate((it: HTMLCanvasElement) => it.toDataURL());

test("the two pages link to each other @mouse", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("link", { name: "Locks", exact: true }).click();
  await expect(page.getByTestId("lock-outcome")).toContainText("Locked after");
  await page.getByRole("link", { name: "Neuron", exact: true }).click();
  await expect(page.getByTestId("pad")).toBeVisible();
});

test("parts are dragged around the ring, and lock", async ({ page, hand, viewport }) => {
  await openLocks(page);
  const [outcome, angles] = [page.getByTestId("lock-outcome"), page.getByTestId("lock-angles")];
  const near = (target: number) =>
    expect
      .poll(async () => {
        const found = (await angles.innerText()).match(/\d+/g) ?? [];
        return Math.max(...found.map((angle) => Math.abs(Number(angle) - target)));
      })
      .toBeLessThanOrEqual(4);
  await expect(outcome).toContainText("Locked after");

  const ring = await boxOf(page.getByTestId("ring"));
  const at = (x: number, y: number) => ({
    x: ring.x + x * ring.width,
    y: ring.y + y * ring.height,
  });
  await hand.drag([at(0.93, 0.5), at(0.85, 0.3), at(0.8, 0.2)], async () => {
    await expect(angles).toContainText("A 45°");
    await expect(outcome).toContainText("Let go");
  });
  await near(90);
  const part = page.getByRole("slider", { name: "Start of part A" });
  await part.press("ArrowRight");
  await expect(part).toHaveAttribute("aria-valuenow", "60");

  await hand.press("Collapsed");
  await expect(part).toHaveAttribute("aria-valuenow", "0");
  await page.getByLabel("Lock at").fill("60");
  await near(60);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport?.width);
});

test("one face is learned live, and unseen ones are parsed @mouse", async ({ page, hand }) => {
  await openLocks(page);
  const training = figure(page, "Training on one face");
  await expect.poll(() => numberIn(page.getByTestId("misalignment"))).toBeGreaterThan(1);
  await hand.press("Train", training);
  await expect(training.getByTestId("steps")).toHaveText(/Step ([6-9]\d\d|\d,\d+) of/, {
    timeout: 120_000,
  });
  await hand.press("Pause", training);
  const finest = (row: RegExp) =>
    numberIn(page.getByTestId("miou").getByRole("row", { name: row }).getByRole("cell").first());
  expect(await finest(/The machine/)).toBeGreaterThan((await finest(/Copying/)) + 5);
  await expect(page.getByTestId("verdict")).not.toContainText("on no level");
  await hand.press("Train", training);
  await expect
    .poll(() => numberIn(page.getByTestId("misalignment")), { timeout: 120_000 })
    .toBeLessThan(0.5);
  await hand.press("Pause", training);

  const parse = figure(page, "Parsing a face");
  const seen = parse.getByRole("img", { name: "What the machine sees" });
  const path = page.getByTestId("path").getByRole("listitem");
  await boxOf(seen);
  await seen.hover({ position: { x: 2, y: 2 } });
  await expect(path).toHaveText(Array(5).fill("background"));
  await seen.hover();
  await expect(path.last()).toHaveText("face");

  const islands = figure(page, "Islands of agreement").getByRole("img", {
    name: "The vectors on level 3",
  });
  for (const [picture, change] of [
    [seen, () => hand.press("Face 3")],
    [seen, () => parse.getByLabel("Turn").fill("90")],
    [seen, () => parse.getByLabel("Cover").fill("0.75")],
    [islands, () => page.getByLabel("Rounds").fill("8")],
  ] as const) {
    const before = await pictureIn(picture);
    await change();
    await expect.poll(() => pictureIn(picture)).not.toBe(before);
  }

  await expect(page.getByTestId("conditions")).toContainText("turned by 90° and 56.3% covered.");
  await settled(page);
  await parse.getByLabel("Turn").fill("0");
  await expect(page.locator("[aria-busy=true]").getByTestId("miou")).toBeVisible();
  await settled(page);
  expect(await finest(/The machine/)).toBeLessThan(await finest(/Copying/));
  await expect(page.getByTestId("verdict")).toContainText(/on no level|only on level/);
  await expect(training.getByRole("list", { name: "Classes of level 5" })).toContainText("face");
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  }
  const trained = await training.getByTestId("steps").innerText();
  await hand.press("Start again", training);
  await expect(training.getByTestId("steps")).toContainText("Step 0");
  await hand.press("Undo starting again", training);
  await expect(training.getByTestId("steps")).toHaveText(trained);
});

test("a failed download says so, and trying again works @mouse", async ({
  page,
  context,
  hand,
}) => {
  await context.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
  await page.goto("./locks/");
  await expect(page.getByRole("alert")).toContainText("Its code could not be downloaded");
  await context.unrouteAll();
  await hand.press("Try again");
  await expect(page.getByTestId("lock-outcome")).toContainText("Locked after");
});
