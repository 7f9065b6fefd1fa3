import { expect, type Page } from "@playwright/test";
import type { Stroke } from "atlas-neuron";
import sharp from "sharp";
import { DIGITS } from "./drawings.ts";
import { figure, open, test } from "./fixtures.ts";
import { button } from "./hand.ts";

function svg(strokes: Stroke[], { ink = "black", ground = "white", size = 200, pen = 5 } = {}) {
  const path = strokes.map((stroke) => `M${stroke.join(" ")}`).join("");
  return Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}" viewBox="0 0 100 100">
      <rect width="100" height="100" fill="${ground}"/>
      <path d="${path}" fill="none" stroke="${ink}" stroke-width="${pen}"/></svg>`);
}

const picture = (...drawing: Parameters<typeof svg>) => sharp(svg(...drawing));

const chooser = (page: Page) => button(figure(page, "Reading a digit"), "Read a picture");

const send = (page: Page, how: "drop" | "paste", png: Buffer) =>
  page.evaluate(
    ([type, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(bytes)], "digit.png", { type: "image/png" }));
      const event =
        type === "drop"
          ? new DragEvent(type, { dataTransfer: data, bubbles: true })
          : new ClipboardEvent(type, { clipboardData: data, bubbles: true });
      document.body.dispatchEvent(event);
    },
    [how, [...png]] as const,
  );

test.beforeEach(({ page }) => open(page));

test("reads SVG, and shows transparent ink of the theme's own colour @mouse", async ({
  page,
  hand,
}) => {
  await hand.give(chooser(page), "two.svg", svg(DIGITS[2], { ink: "white", ground: "none" }));
  await expect(page.getByTestId("prediction")).toHaveText("2");
  const shown = sharp(await page.getByTestId("pad").screenshot()).greyscale();
  const greys = [...(await shown.raw().toBuffer())];
  const white = greys.filter((grey) => grey > 240).length / greys.length;
  expect(white).toBeGreaterThan(0.03);
  expect(white).toBeLessThan(0.2);

  await hand.give(chooser(page), "cut.svg", Buffer.from("<svg"));
  await expect(page.getByTestId("cause")).toContainText("not an SVG");
});

test("reads a picture that is dropped, pasted or chosen, and refuses a blank or broken one", async ({
  page,
  hand,
}) => {
  const prediction = page.getByTestId("prediction");
  await send(page, "drop", await picture(DIGITS[3]).png().toBuffer());
  await expect(prediction).toHaveText("3");
  const chalk = picture(DIGITS[2], { ink: "white", ground: "none" });
  await send(page, "paste", await chalk.png().toBuffer());
  await expect(prediction).toHaveText("2");

  // As a phone stores a photo: on its side, with a note of which way is up.
  const photo = picture(DIGITS[7], { ink: "#2038a0", ground: "#cfcabd", size: 2000, pen: 1 });
  const stored = await photo.rotate(270).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  await hand.give(chooser(page), "photo.jpg", stored);
  await expect(prediction).toHaveText("7");

  await hand.draw(DIGITS[4]);
  await hand.give(chooser(page), "white.png", await picture([]).png().toBuffer());
  await expect(page.getByTestId("cause")).toContainText("blank");
  await hand.give(chooser(page), "cut.png", Buffer.from("\x89PNG"));
  await expect(page.getByRole("alert")).toContainText("cut.png could not be read as a picture.");
  await expect(prediction).toHaveText("4");
});
