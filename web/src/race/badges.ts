import type { Point } from "../ui/Plot";

export const BADGE_RADIUS = 6.5;

/** Places along a curve, about a pixel apart, from its end back to its start. */
function* backAlong(curve: Point[]): Generator<Point> {
  for (const [i, [x, y]] of [...curve.entries()].reverse()) {
    const [toX, toY] = curve[i - 1] ?? [x, y];
    const steps = Math.max(Math.hypot(toX - x, toY - y), 1);
    for (let step = 0; step < steps; step++) {
      yield [x + ((toX - x) * step) / steps, y + ((toY - y) * step) / steps];
    }
  }
}

/** For each curve in pixels, the place nearest its end where its badge covers no other, if any. */
export function placeBadges(curves: Point[][]): (Point | undefined)[] {
  const taken: Point[] = [];
  const isFree = ([x, y]: Point) =>
    taken.every((at) => Math.max(Math.abs(at[0] - x), Math.abs(at[1] - y)) >= 2 * BADGE_RADIUS);
  function place(curve: Point[]) {
    for (const at of backAlong(curve)) {
      if (!isFree(at)) continue;
      taken.push(at);
      return at;
    }
    return undefined;
  }
  // The newest curve is the shortest, so it chooses first.
  return curves.toReversed().map(place).reverse();
}
