import type { Locator, Page } from "@playwright/test";
import type { Stroke } from "atlas-neuron";

interface Point {
  x: number;
  y: number;
}

export const button = (within: Pick<Locator, "getByRole">, name: string) =>
  within.getByRole("button", { name, exact: true });

/** Brings an element to the middle of the screen, clear of any bar, and says where it is. */
export async function boxOf(element: Locator) {
  await element.evaluate((it) => it.scrollIntoView({ block: "center" }));
  const box = await element.boundingBox();
  if (!box) throw new Error(`${element} is not on the page`);
  return box;
}

/** A mouse or a finger, so that one test serves for both. */
export class Hand {
  readonly #page: Page;
  readonly #touch: boolean;

  constructor(page: Page, touch: boolean) {
    this.#page = page;
    this.#touch = touch;
  }

  tap(target: Locator) {
    return this.#touch ? target.tap() : target.click();
  }

  press(name: string, within: Pick<Locator, "getByRole"> = this.#page) {
    return this.tap(button(within, name));
  }

  /**
   * For a button that deletes. A test can scroll it under the last tap within a double tap's time,
   * and a click never counts as the second of two.
   */
  pressCalmly(name: string, within: Pick<Locator, "getByRole"> = this.#page) {
    return button(within, name).click();
  }

  /** A slip of the finger: twice on one spot, whatever is there by the second time. */
  async doubleTap(target: Locator) {
    const box = await boxOf(target);
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    if (!this.#touch) return this.#page.mouse.dblclick(x, y, { delay: 100 });
    await this.#page.touchscreen.tap(x, y);
    await this.#page.touchscreen.tap(x, y);
  }

  /** Goes down on the first point and through the rest. `beforeLifting` runs at the last. */
  async drag(points: Point[], beforeLifting?: () => Promise<void>) {
    const device = this.#touch && (await this.#page.context().newCDPSession(this.#page));
    const { mouse } = this.#page;
    for (const [index, point] of points.entries()) {
      if (device) {
        const type = index === 0 ? "touchStart" : "touchMove";
        await device.send("Input.dispatchTouchEvent", { type, touchPoints: [point] });
      } else {
        await mouse.move(point.x, point.y);
        if (index === 0) await mouse.down();
      }
    }
    await beforeLifting?.();
    if (device)
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    else await mouse.up();
  }

  /** Strokes are in hundredths of the pad. */
  async draw(strokes: Stroke[], pad = "pad", beforeLifting?: () => Promise<void>) {
    const { x, y, width } = await boxOf(this.#page.getByTestId(pad));
    for (const stroke of strokes) {
      const points = stroke.map((at) => ({
        x: x + (width * at[0]) / 100,
        y: y + (width * at[1]) / 100,
      }));
      await this.drag(points, beforeLifting);
    }
  }

  /** Presses a button that asks for a file, and gives it one. */
  async give(opener: Locator, name: string, buffer: Buffer) {
    const chooser = this.#page.waitForEvent("filechooser");
    await this.tap(opener);
    await (await chooser).setFiles({ name, buffer, mimeType: "" });
  }
}
