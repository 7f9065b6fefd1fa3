import { expect } from "@playwright/test";
import { figure, open, test } from "./fixtures.ts";
import { boxOf } from "./hand.ts";

test("a photo dropped on this section stays off the pad, and the section leads on @mouse", async ({
  page,
}) => {
  const asked: string[] = [];
  page.context().on("request", (request) => asked.push(request.url()));
  await open(page);
  await figure(page, "The map of prototypes").evaluate((map) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([], "cat.jpg"));
    map.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(page.getByRole("alert")).toContainText("cat.jpg was not read as a digit.");
  expect(asked.filter((url) => url.includes("/teach/"))).toEqual([]);
  await page.getByRole("link", { name: "teach the neuron your own photos" }).click();
  await expect(page.getByRole("heading", { name: "Teach it something" })).toBeVisible();
});

test("the layer loads on demand, also after a failure, beside Figure 10 @mouse", async ({
  page,
  context,
  hand,
}) => {
  await context.route("**/photographs*.atlas", (route) => route.fulfill({ status: 404 }));
  await open(page);
  const map = figure(page, "The map of prototypes");
  await boxOf(map);
  await expect(map.getByRole("alert")).toContainText("HTTP 404");
  await context.unrouteAll();
  await hand.press("Try again", map);
  await expect(map.getByRole("img")).toHaveAccessibleName(/^144 small patches/);
  await boxOf(figure(page, "Accuracy on photographs"));
  const plot = figure(page, "Accuracy on photographs");
  await plot.getByLabel("Method", { exact: true }).selectOption({ label: "Streaming LDA" });
  await expect(plot).toContainText(/Ours: \d+\.\d%.*Published: 77\.2%/);
});
