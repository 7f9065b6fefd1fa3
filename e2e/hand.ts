import type { Page } from "@playwright/test";

/** Strokes as "x,y x,y …", in hundredths of the pad. They are not the page's own samples. */
export const DRAWINGS = {
  "0": ["50,14 34,24 27,50 33,76 50,86 66,76 73,50 66,24 50,14"],
  "1": ["50,15 49,85"],
  "2": ["30,30 40,17 58,16 68,28 62,48 30,82 74,82"],
  "3": ["32,20 52,14 66,24 62,40 46,48 64,55 70,70 58,84 42,86 30,78"],
  "4": ["38,15 27,55 74,55", "63,18 61,88"],
  "7": ["25,20 75,20 42,86"],
};

export const SCRIBBLE = ["10,10 90,85 15,60 85,12 50,92 8,35 92,50 30,8 70,90 12,88 88,30 10,10"];

/** Where a stroke's points are on the screen, after bringing the pad into view. */
export async function onPad(page: Page, stroke: string) {
  const pad = page.getByTestId("pad");
  await pad.scrollIntoViewIfNeeded();
  const box = await pad.boundingBox();
  if (!box) throw new Error("The pad is not on the page");
  return stroke.split(" ").map((point) => {
    const [x = 0, y = 0] = point.split(",").map(Number);
    return { x: box.x + (box.width * x) / 100, y: box.y + (box.height * y) / 100 };
  });
}

/** Draws one stroke with the mouse and keeps the button down. */
export async function press(page: Page, stroke: string) {
  for (const [index, { x, y }] of (await onPad(page, stroke)).entries()) {
    await page.mouse.move(x, y, { steps: 2 });
    if (index === 0) await page.mouse.down();
  }
}

export async function draw(page: Page, strokes: string[]) {
  for (const stroke of strokes) {
    await press(page, stroke);
    await page.mouse.up();
  }
}
