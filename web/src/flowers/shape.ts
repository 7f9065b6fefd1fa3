// A flower's geometry, in a box of 100 by 100 about the origin.
import { type ClassSummary, PETALS } from "../bridge/page-summary";

const HEART = 15;
const LONGEST = 35;
/** A class's petals stop growing here, so that they stay inside the figure. */
const GROWN_AT = 600;

/**
 * Each petal's size, up to 1. Its square is the variation that the direction has explained:
 * the variance along it times the examples so far.
 */
export function petalSizes({ deviations, examples }: Omit<ClassSummary, "mean">): number[] {
  const growth = Math.sqrt(Math.min(examples / GROWN_AT, 1));
  const strongest = deviations[0] || 1;
  return deviations.slice(0, PETALS).map((deviation) => (growth * deviation) / strongest);
}

/** Clockwise from the top. */
export const degreesOf = (petal: number) => (360 * petal) / PETALS;

/** The outline of a petal that points up. */
export function outline(size: number): string {
  const [root, tip] = [2 - HEART, -HEART - LONGEST * size];
  const [bulge, half] = [root + 0.7 * (tip - root), 4 + 13 * size];
  return `M0 ${root}Q${-half} ${bulge} 0 ${tip}Q${half} ${bulge} 0 ${root}`;
}
