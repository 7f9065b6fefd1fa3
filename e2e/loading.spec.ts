import { statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, type Response } from "@playwright/test";
import { DIGITS } from "./drawings.ts";
import { figure, test } from "./fixtures.ts";
import { command, controls, imagesShown } from "./racing.ts";

const NEURON = "**/digits*.atlas";
const bytes = statSync(new URL("../models/digits.atlas", import.meta.url)).size;

test("names the download's size, and answers what was drawn meanwhile @mouse", async ({
  page,
  context,
  hand,
}) => {
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  await context.route(NEURON, (route) => released.then(() => route.continue()));
  await page.goto("./");
  await expect(
    page.getByText(`Loading the neuron (${(bytes / 1e6).toFixed(1)} MB)…`),
  ).toBeVisible();
  await expect(page.getByRole("progressbar")).toHaveJSProperty("position", 0);

  await hand.draw(DIGITS[2]);
  release();
  await expect(page.getByTestId("prediction")).toHaveText("2");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("progress moves with a slow download @mouse", async ({ page, context }) => {
  const device = await context.newCDPSession(page);
  await device.send("Network.enable");
  await device.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 0,
    downloadThroughput: bytes / 3,
    uploadThroughput: -1,
  });
  await page.goto("./");
  await page.waitForFunction(() => {
    const position = document.querySelector("progress")?.position ?? 0;
    return position > 0.1 && position < 0.9;
  });
});

test("each failed download gives its message, and trying again works @mouse", async ({
  page,
  context,
  hand,
}) => {
  const failures = [
    ["**/reader.worker*.js", { status: 404 }, "A script of the page could not be downloaded"],
    [NEURON, { status: 404 }, "HTTP 404"],
    [NEURON, { body: "<p>Sign in to this network, and then try again.</p>" }, /not an? .*atlas/i],
    ["**/*.wasm", { status: 503 }, "Its code could not be downloaded"],
  ] as const;
  for (const [attempt, [url, reply, cause]] of failures.entries()) {
    await context.route(url, (route) => route.fulfill(reply));
    await (attempt === 0 ? page.goto("./") : hand.press("Try again"));
    await expect(page.getByRole("alert")).toContainText("The neuron could not be loaded.");
    await expect(page.getByRole("alert")).toContainText(cause);
    await context.unroute(url);
  }
  await hand.press("Sample 5", figure(page, "Reading a digit"));
  await hand.press("Try again");
  await expect(page.getByTestId("prediction")).toHaveText("5");
});

test("a download that never arrives is given up, and trying again works @mouse", async ({
  page,
  context,
  hand,
}) => {
  await context.route(NEURON, () => {});
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("the server does not answer");
  await context.unroute(NEURON);
  await context.route("**/train-0.shard", () => {});
  await hand.press("Try again");
  await expect(page.getByTestId("scores")).toBeVisible();

  await hand.press("Step", controls(page));
  await expect(page.getByRole("alert")).toContainText("train-0.shard could not be downloaded");
  await context.unrouteAll();
  await command(page, hand, "Try again");
  expect(await imagesShown(page)).toBeGreaterThan(0);
});

test("the first answer stays within its download budget @mouse", async ({
  page,
  context,
  hand,
}) => {
  const responses: Response[] = [];
  context.on("response", (response) => responses.push(response));
  await page.goto("./");
  await hand.press("Sample 1", figure(page, "Reading a digit"));
  await expect(page.getByTestId("prediction")).toHaveText("1");

  async function gzipped(pattern: RegExp) {
    const urls = responses.map((response) => response.url()).filter((url) => pattern.test(url));
    const bodies = urls.map(async (url) => (await page.request.get(url)).body());
    return (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  }
  const sum = (sizes: number[]) => sizes.reduce((total, size) => total + size);
  const model = await gzipped(/\.(wasm|atlas)$/);
  const scripts = await gzipped(/\.(js|css)$/);
  console.log(`module and neuron: ${sum(model)} bytes; scripts and styles: ${sum(scripts)}`);
  expect(model).toHaveLength(2);
  expect(sum(model)).toBeLessThanOrEqual(1_900_000);
  expect(sum(scripts)).toBeLessThanOrEqual(150_000);
  expect(await gzipped(/race|results|photo|locks|perception|\.shard$/)).toEqual([]);
});
