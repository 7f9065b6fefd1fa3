// What the tests draw, in hundredths of the pad. None of it is among the page's own samples.
import type { Stroke } from "atlas-neuron";

const strokes = (...lines: string[]): Stroke[] =>
  lines.map((line) =>
    line.split(" ").map((point) => point.split(",").map(Number) as [number, number]),
  );

export const DIGITS = {
  "0": strokes("50,14 34,24 27,50 33,76 50,86 66,76 73,50 66,24 50,14"),
  "1": strokes("50,15 49,85"),
  "2": strokes("30,30 40,17 58,16 68,28 62,48 30,82 74,82"),
  "3": strokes("32,20 52,14 66,24 62,40 46,48 64,55 70,70 58,84 42,86 30,78"),
  "4": strokes("38,15 27,55 74,55", "63,18 61,88"),
  "7": strokes("25,20 75,20 42,86"),
};

export const SYMBOLS = {
  heart: strokes("50,82 22,48 22,30 36,22 50,36 64,22 78,30 78,48 50,82"),
  arrow: strokes("18,50 82,50", "60,28 82,50 60,72"),
  A: strokes("26,82 50,18 74,82", "36,58 64,58"),
};

export const SCRIBBLE = strokes(
  "10,10 90,85 15,60 85,12 50,92 8,35 92,50 30,8 70,90 12,88 88,30 10,10",
);

/** Draws a shape anew at each call: turned, slanted, stretched, and with every corner misplaced. */
export function unsteadyHand(seed: number) {
  let state = seed;
  const upTo = (most: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return most * (state / 2 ** 31 - 1);
  };
  return (shape: Stroke[]): Stroke[] => {
    const [turn, slant, wide, tall] = [upTo(0.2), upTo(0.15), 0.9 + upTo(0.18), 0.9 + upTo(0.18)];
    return shape.map((stroke) =>
      stroke.map((point) => {
        const y = tall * (point[1] - 50 + upTo(4));
        const x = wide * (point[0] - 50 + upTo(4)) + slant * y;
        const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
        return [50 + cos * x - sin * y, 50 + sin * x + cos * y] as const;
      }),
    );
  };
}
