// Pen digits painted again with a brush so wide that it fills their holes.
import { digitFromImage } from "atlas-neuron";
import type { Digit, PenDigit } from "./digits.ts";
import { chance, draw } from "./draw.ts";

const SIDE = 112;
/** More would crowd the typed digits out of the page that they share. */
const ONE_IN = 5;

export function brushed(pens: PenDigit[]): Promise<Digit[]> {
  const paint = async ({ label, strokes }: PenDigit, i: number) => {
    const pick = chance(i);
    const size = 0.8 * SIDE;
    const sheet = { width: SIDE, height: SIDE, size, pen: size * pick(0.15, 0.26), ink: "black" };
    const data = await draw(strokes, pick, sheet).raw().toBuffer();
    return { label, image: await digitFromImage({ data, width: SIDE, height: SIDE }) };
  };
  return Promise.all(pens.filter((_, i) => i % ONE_IN === 0).map(paint));
}
