import type { Locator } from "@playwright/test";

/** The texts in a figure's plots that another text or a mark covers, or that leave their plot. */
export const coveredLabels = (figure: Locator) =>
  figure.locator(".plot svg").evaluateAll((plots) =>
    plots.flatMap((plot) => {
      /** A text's box is taller than its letters, by about this many pixels at each side. */
      const SLACK = 2.5;
      const frame = plot.getBoundingClientRect();
      const things = [...plot.querySelectorAll("text, .dot, .ring, circle")];
      return [...plot.querySelectorAll("text")].flatMap((text) => {
        const own = text.getBoundingClientRect();
        const covers = (other: Element) => {
          const { left, right, top, bottom } = other.getBoundingClientRect();
          const isOwnBadge = other.parentElement === text.closest(".badge");
          const across = Math.min(own.right, right) - Math.max(own.left, left);
          const down = Math.min(own.bottom, bottom) - Math.max(own.top, top);
          return other !== text && !isOwnBadge && across > 1 && down > 2 * SLACK;
        };
        const leaves = own.left < frame.left - 1 || own.right > frame.right + 1;
        return own.width > 0 && (leaves || things.some(covers)) ? [text.textContent] : [];
      });
    }),
  );
