import { expect } from "@playwright/test";
import { DIGITS } from "./drawings.ts";
import { exhaustMemory, figure, numberIn, open, settled, test } from "./fixtures.ts";
import { boxOf, button } from "./hand.ts";
import { coveredLabels } from "./labels.ts";
import { accuracyOf, command, controls, finish, imagesShown, playToEnd } from "./racing.ts";

test("trains through a fork while the first world holds and the pad answers", async ({
  page,
  hand,
}) => {
  const pages = page.getByTestId("page");
  await open(page, "?plan=1x12");
  await playToEnd(page, hand);
  await expect(pages).toHaveCount(1);
  await expect(page.getByTestId("tally")).toContainText(/learned at [1-9][\d,]* per second/);
  const before = await accuracyOf(page, "neuron", 1);
  expect(before).toBeGreaterThan(92);

  await hand.press("New world");
  await expect(pages).toHaveCount(2);
  await hand.draw(DIGITS[7]);
  await expect(page.getByTestId("prediction")).toHaveText("7");
  await finish(page);

  await expect(figure(page, "The atlas").getByTestId("forked")).toHaveCount(1);
  await expect(pages.first()).toContainText("3,072 images, left as it was");
  expect(Math.abs((await accuracyOf(page, "neuron", 1)) - before)).toBeLessThanOrEqual(0.5);
  expect(await accuracyOf(page, "neuron", 2)).toBeGreaterThan(92);
  await expect(page.getByTestId("weights").locator(".curve:not(.threshold)")).toHaveCount(2);
});

test("the network forgets, replay helps, and the neuron keeps all @mouse", async ({
  page,
  hand,
}) => {
  await open(page, "?stream=split&plan=1x3-2x3-3x3");
  await playToEnd(page, hand);
  expect(await accuracyOf(page, "sgd", 1)).toBeLessThan(10);
  expect(await accuracyOf(page, "replay", 1)).toBeGreaterThan(70);
  expect(await accuracyOf(page, "neuron", 1)).toBeGreaterThan(95);
  const memory = (racer: string) => numberIn(page.getByTestId(racer).getByTestId("memory"));
  // 89,610 weights of four bytes, and with them 500 images of 784 pixels and 10 outputs.
  expect([await memory("sgd"), await memory("replay")]).toEqual([0.4, 1.9]);
  expect(await memory("neuron")).toBeGreaterThan(0);
});

test("an old world returns to its page, and the address replays the run @mouse", async ({
  page,
  hand,
}) => {
  await open(page, "?plan=1x6-2x6");
  await playToEnd(page, hand);
  await hand.press("Bring back world 1");
  await expect(figure(page, "The atlas").getByTestId("returned")).toHaveCount(1);
  await command(page, hand, "Pause");
  await expect(page.getByTestId("page")).toHaveCount(2);
  await expect(page.getByTestId("page").first()).toContainText("open");
  await expect(page).toHaveURL(/\?plan=1x6-2x6-1x\d+$/);
});

test("the neuron follows two swapped labels, and their old page speaks again @mouse", async ({
  page,
  hand,
}) => {
  const pages = page.getByTestId("page");
  const panel = page.getByRole("group", { name: "Change what labels mean" });
  await open(page);
  await panel.getByLabel("Swap", { exact: true }).selectOption("1");
  await panel.getByLabel("With", { exact: true }).selectOption("6");
  await hand.press("Swap labels", panel);
  await finish(page);
  await expect(controls(page).getByRole("status")).toContainText("page 2 speaks");
  await expect(pages.first()).toContainText("silent");
  expect(await accuracyOf(page, "neuron", 1)).toBeLessThan(3);
  expect(await accuracyOf(page, "neuron", 2)).toBeGreaterThan(92);

  await hand.press("Swap back", controls(page));
  await expect(controls(page).getByRole("status")).toContainText("page 1 speaks again");
  await finish(page);
  await expect(pages).toHaveCount(2);
  await expect(pages.last()).toContainText("silent");
  expect(await accuracyOf(page, "neuron", 1)).toBeGreaterThan(92);
  expect(await numberIn(page.getByTestId("neuron").getByTestId("mean"))).toBeGreaterThan(92);
  await expect(page).toHaveURL(/\?stream=swapped&swap=1&with=6&plan=1x40-2x40-1x40$/);
});

test("the article's preset forks on the third unfamiliar batch @mouse", async ({ page, hand }) => {
  await open(page, "?preset=paper&plan=1x20-2x10");
  await button(page, "Step").evaluate((step: HTMLElement) => {
    for (let batch = 0; batch < 20; batch++) step.click();
  });
  for (const event of ["Unfamiliar", "Unfamiliar", "forked page 2"]) {
    await expect(page.getByTestId("page")).toHaveCount(1);
    await command(page, hand, "Step");
    await expect(controls(page).getByRole("status")).toContainText(event);
  }
  await expect(page.getByTestId("page")).toHaveCount(2);
});

test("settings go into the address, and a link gives the same figures", async ({ page, hand }) => {
  const race = figure(page, "The race");
  async function figures() {
    await command(page, hand, "Step");
    return race.getByRole("table").innerText();
  }
  await open(page);
  await race.getByLabel("Worlds", { exact: true }).selectOption("rotated");
  await race.getByLabel("Landmarks").selectOption("8");
  await race.getByLabel("Directions").selectOption("2");
  await race.getByLabel("Seed").selectOption("3");
  await expect(page).toHaveURL(/\?stream=rotated&landmarks=8&directions=2&seed=3$/);
  const first = await figures();
  // Ten means, with two directions each, of 784 numbers.
  expect(await numberIn(page.getByTestId("neuron").getByTestId("memory"))).toBe(0.1);

  await page.reload();
  expect(await figures()).toBe(first);
});

test("a link is of the run on screen, also after Back, and stops where it was paused @mouse", async ({
  page,
  hand,
}) => {
  await page.addInitScript(() => {
    navigator.clipboard.writeText = async (text) => sessionStorage.setItem("copied", text);
  });
  const copied = async () => {
    await hand.press("Copy link");
    return page.evaluate(() => sessionStorage.getItem("copied"));
  };
  await open(page, "?plan=1x2-2x5");
  await page.evaluate(() => {
    location.hash = "atlas";
  });
  await figure(page, "The race").getByLabel("Seed").selectOption("3");
  await page.goBack();
  await expect(page).toHaveURL(/\?seed=3&plan=1x2-2x5$/);
  expect(await copied()).toMatch(/\?seed=3&plan=1x2-2x5#lanes$/);
  for (let step = 0; step < 3; step++) await command(page, hand, "Step");
  expect(await copied()).toMatch(/\?seed=3&plan=1x2-2x5&pause=3#lanes$/);
});

test("the default race shows the network's forgetting in its first 20,000 images @mouse", async ({
  page,
  hand,
}) => {
  await open(page, "?plan=1x12-2x12-3x12-4x12-5x12-6x12");
  await playToEnd(page, hand);
  expect(
    (await accuracyOf(page, "neuron", 1)) - (await accuracyOf(page, "sgd", 1)),
  ).toBeGreaterThan(15);
});

test("no label of a plot is covered, with many worlds on a phone @touch", async ({
  page,
  hand,
}) => {
  await open(page, "?plan=1x4-2x4-3x4-4x4-1x4-5x1");
  await playToEnd(page, hand);
  for (const name of ["The race", "The atlas", "Why this answer"]) {
    await boxOf(figure(page, name));
    await expect(figure(page, name).locator(".plot svg").first()).toBeVisible();
    expect(await coveredLabels(figure(page, name)), name).toEqual([]);
  }
});

test("a world that was never shown is in no figure @mouse", async ({ page, hand }) => {
  await open(page, "?plan=1x2");
  for (const control of ["Step", "New world"]) await command(page, hand, control);
  const large = () => numberIn(page.getByTestId("neuron").getByTestId("mean"));
  await expect(page.getByTestId("neuron-accuracy").last()).toHaveText("–");
  await hand.press("Bring back world 1");
  await command(page, hand, "Step");
  await expect(page.getByTestId("neuron-accuracy")).toHaveCount(1);
  expect(Math.abs((await large()) - (await accuracyOf(page, "neuron", 1)))).toBeLessThan(0.55);
});

test("a link starts by itself on a phone, and the default race comes back @touch", async ({
  page,
  hand,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  for (const link of ["?plan=1x1#race", "?plan=1x3&pause=2#lanes"]) {
    await open(page, link);
    await expect(page.getByTestId("page")).toHaveCount(1);
    await expect(button(controls(page), "Play")).toBeVisible();
  }
  await expect(page.getByTestId("neuron")).toBeInViewport();
  expect(await imagesShown(page)).toBe(512);
  await hand.press("Default race");
  await expect(page).toHaveURL(/\/#lanes$/);
});

test("races on clothes where the site has them, and else on digits @mouse", async ({
  page,
  hand,
}) => {
  const served = (await page.request.get("data/fashion/test.shard")).ok();
  await open(page, "?stream=split&data=fashion&seed=nonsense&plan=9x9");
  await command(page, hand, "Step");
  await expect(page.getByTestId("world")).toContainText(served ? "T-shirt and trouser" : "0 and 1");
  expect(await accuracyOf(page, "neuron", 1)).toBeGreaterThan(90);
  await expect(page).toHaveURL(served ? /\?stream=split&data=fashion$/ : /\?stream=split$/);
});

test("a step is one batch, and a reset frees the old learners @mouse", async ({ page, hand }) => {
  await open(page);
  await command(page, hand, "Step");
  await command(page, hand, "Step");
  expect(await imagesShown(page)).toBe(512);

  await hand.press("Play", controls(page));
  await command(page, hand, "Reset");
  await expect(page.getByTestId("page")).toHaveCount(0);
  await expect.poll(() => page.workers().length).toBe(1);
  await command(page, hand, "Step");
  await expect(page.getByTestId("page")).toContainText("256 images");
});

test("starts by itself when looked at, unless motion is reduced @mouse", async ({ page }) => {
  await page.clock.install();
  await open(page);
  await boxOf(page.getByTestId("neuron"));
  // Observers are told in the order that they were made, so the page's own has seen it by then.
  await page
    .getByTestId("neuron")
    .evaluate((box) => new Promise((seen) => new IntersectionObserver(() => seen(0)).observe(box)));
  await page.clock.runFor(5000);
  await expect(button(controls(page), "Play")).toBeVisible();

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.reload();
  await boxOf(page.getByTestId("neuron"));
  await expect(page.getByTestId("page")).toHaveCount(1);
});

test("a missing or damaged shard stops the race, and trying again loses nothing @mouse", async ({
  page,
  context,
  hand,
}) => {
  await context.route("**/train-1.shard", (route) => route.fulfill({ body: "not a shard" }));
  await context.route("**/test.shard", (route) => route.fulfill({ status: 404 }));
  await open(page, "?plan=1x9");
  await hand.press("Play", controls(page));
  await expect(controls(page).getByRole("alert")).toContainText("HTTP 404");
  await context.unroute("**/test.shard");
  await hand.press("Try again");
  await expect(page.getByRole("alert")).toContainText("train-1.shard arrived damaged");
  expect(await imagesShown(page)).toBe(2048);
  await expect(button(controls(page), "Play")).toBeVisible();

  await context.unroute("**/train-1.shard");
  await hand.press("Try again");
  await finish(page);
  const outcome = () => page.locator("[data-testid=world], [data-testid=page]").allInnerTexts();
  const interrupted = await outcome();
  await command(page, hand, "Reset");
  await playToEnd(page, hand);
  expect(await outcome()).toEqual(interrupted);
});

test("running out of memory stops the race and spares the pad @mouse", async ({ page, hand }) => {
  await open(page, "?buffer=5120");
  await command(page, hand, "Step");
  await exhaustMemory(page, "race");
  await hand.press("Play", controls(page));
  await expect(page.getByRole("alert")).toContainText("This device has run out of memory.");
  await hand.press("Sample 2", figure(page, "Reading a digit"));
  await expect(page.getByTestId("prediction")).toHaveText("2");

  await hand.press("Try again");
  await settled(page);
  await command(page, hand, "Step");
  expect(await imagesShown(page)).toBe(256);
});
