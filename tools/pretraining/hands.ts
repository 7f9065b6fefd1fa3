// Ways of writing digits that are common in Europe and Asia, and rare in MNIST and the pen data.
import { digitFromStrokes, type Stroke } from "atlas-neuron";
import type { Digit } from "./digits.ts";
import { type Between, seeded } from "./random.ts";

const shapes: [label: number, strokes: string][] = [
  [1, "0,55 42,0 42,0 42,100"],
  [1, "0,85 28,50 45,0 45,0 50,100"],
  [1, "8,30 35,0 35,0 35,100"],
  [1, "8,28 35,0 35,0 35,100; 5,100 65,100"],
  [1, "0,55 42,0 42,0 42,100; 10,100 72,100"],
  [4, "28,0 0,68 0,68 70,68; 50,40 48,100"],
  [6, "100,0 22,0 0,55 8,100 58,100 58,55 5,60"],
  [6, "75,2 12,0 0,50 5,100 60,100 60,52 4,56"],
  [6, "130,0 30,5 0,60 10,100 52,100 52,60 6,64"],
  [7, "0,0 62,0 62,0 25,100; 15,52 68,52"],
  [7, "0,28 2,0 2,0 60,0 60,0 36,100"],
  [9, "58,8 8,-4 -6,46 45,46 58,5 58,5 62,102 25,104 2,88"],
];

type Point = [number, number];

/** Chaikin's corner cutting, which keeps both ends. */
function rounded(points: Point[]): Point[] {
  const cuts = points.slice(1).flatMap(([x, y], i) => {
    const [fromX, fromY] = points[i] ?? [x, y];
    return [0.25, 0.75].map((t): Point => [fromX + t * (x - fromX), fromY + t * (y - fromY)]);
  });
  return [...points.slice(0, 1), ...cuts, ...points.slice(-1)];
}

/** Points are "x,y" in a box 100 high. A stroke is rounded, except at a point given twice. */
export function byAnotherHand(shape: string, between: Between): Stroke[] {
  const [lean, width] = [between(-0.3, 0.12), between(0.75, 1.25)];
  const moved = new Map<string, Point>();
  const move = (text: string): Point => {
    const [x = 0, y = 0] = text.split(",").map((at) => Number(at) + between(-5, 5));
    if (!moved.has(text)) moved.set(text, [width * x + lean * y, y]);
    return moved.get(text) ?? [x, y];
  };
  return shape.split("; ").map((stroke) => rounded(rounded(stroke.split(" ").map(move))));
}

export function otherHands(each: number): Promise<Digit[]> {
  const between = seeded(2);
  return Promise.all(
    shapes.flatMap(([label, shape]) =>
      Array.from({ length: each }, async () => ({
        label,
        image: await digitFromStrokes(byAnotherHand(shape, between)),
      })),
    ),
  );
}
