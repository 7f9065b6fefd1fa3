// What people draw on a pad when they draw no digit. The reader never learns these.
import { digitFromStrokes, type Stroke } from "atlas-neuron";
import { byAnotherHand } from "./hands.ts";
import { type Between, seeded } from "./random.ts";

type Point = [number, number];
type Doodle = (between: Between) => Stroke[];

const turn = 2 * Math.PI;
const times = <T>(count: number, make: (i: number) => T) =>
  Array.from({ length: Math.floor(count) }, (_, i) => make(i));
const curve = (at: (t: number) => Point) => times(241, (i) => at(i / 240));
const polar = (radius: number, angle: number): Point => [
  radius * Math.cos(angle),
  radius * Math.sin(angle),
];

const spirals: Doodle = (between) => {
  const [turns, start, way] = [between(2, 4), between(0, turn), Math.sign(between(-1, 1))];
  return [curve((t) => polar(0.05 + t, start + way * turn * turns * t))];
};

const loops: Doodle = (between) => {
  const [count, step] = [between(3, 6), between(0.7, 1.4)];
  return [
    curve((t) => {
      const [x, y] = polar(1, turn * count * t);
      return [0.7 * x + step * count * t, 1.2 * y];
    }),
  ];
};

const tangles: Doodle = (between) => {
  const waves = times(4, () => [between(2, 6), between(0, turn)] as const);
  const wave = (i: number, t: number) =>
    Math.sin(turn * (waves[i]?.[0] ?? 0) * t + (waves[i]?.[1] ?? 0));
  return [curve((t) => [wave(0, t) + 0.5 * wave(1, t), wave(2, t) + 0.5 * wave(3, t)])];
};

const zigzags: Doodle = (between) => {
  const [count, length, down] = [between(7, 13), between(0.9, 2), between(0, 1) < 0.5];
  return [
    times(count, (i): Point => {
      const [along, across] = [(length * i) / count, (i % 2) + between(-0.12, 0.12)];
      return down ? [across, along] : [along, across];
    }),
  ];
};

const scribbles: Doodle = (between) => [times(12, () => [between(0, 1), between(0, 1)])];

const grids: Doodle = (between) => {
  const lines = (count: number) =>
    times(count, (i): Point[] =>
      [0, 1].map((end) => [end, (i + between(0.8, 1.2)) / (Math.floor(count) + 1)]),
    );
  return [
    ...lines(between(2, 4)),
    ...lines(between(2, 4)).map((line) => line.map(([x, y]): Point => [y, x])),
  ];
};

const stars: Doodle = (between) => {
  const start = between(0, turn);
  return [times(6, (i) => polar(between(0.85, 1.15), start + (2 * turn * i) / 5))];
};

const suns: Doodle = (between) => {
  const rays = Math.floor(between(6, 11));
  const ray = (i: number) =>
    [0.6, between(0.9, 1.1)].map((radius) => polar(radius, (turn * i) / rays));
  return [curve((t) => polar(0.42, turn * t)), ...times(rays, ray)];
};

/** Generated scrawls. Nothing about the reader was chosen on the last two. */
export const doodleKinds = { spirals, loops, tangles, zigzags, scribbles, grids, stars, suns };

/** Strokes with sharp corners, as `byAnotherHand` takes them. */
const sharp = (strokes: string) => strokes.replaceAll(/-?\d+,-?\d+/g, "$& $&");
const RING = "50,0 85,12 102,50 85,88 50,102 15,88 -2,50 15,12 50,0";
const HEAD = "50,0 70,5 70,30 30,30 30,5 50,0";

const anyOf =
  (...shapes: string[]): Doodle =>
  (between) =>
    byAnotherHand(shapes[Math.floor(between(0, shapes.length))] ?? "", between);

/** Simple things and signs, which are nearer to digits. Try other recipes on these. */
export const tuningSketches = {
  houses: anyOf(sharp("10,45 10,100 90,100 90,45 50,0 10,45 90,45")),
  faces: anyOf(`${RING}; 35,30 35,42; 65,30 65,42; 28,62 50,85 72,62`),
  hearts: anyOf("50,100 -10,40 10,-5 45,5 50,30 50,30 55,5 90,-5 110,40 50,100"),
  triangles: anyOf(sharp("50,0 0,100 100,100 50,0"), sharp("0,0 100,50 0,100 0,0")),
  crosses: anyOf("0,0 100,100; 100,0 0,100", "50,0 50,100; 0,50 100,50"),
  arrows: anyOf(sharp("0,50 110,50; 75,20 110,50 75,80"), sharp("50,100 50,0; 20,35 50,0 80,35")),
  ticks: anyOf(sharp("0,60 30,100 95,0")),
  dashes: anyOf("0,50 100,50", "0,30 100,30; 0,70 100,70"),
  waves: anyOf("0,60 20,10 45,90 70,10 95,90 120,40"),
  people: anyOf(`${HEAD}; 50,30 50,68; 20,45 80,45; ${sharp("25,100 50,68 75,100")}`),
  squares: anyOf(sharp("0,0 100,0 100,100 0,100 0,0")),
  clocks: anyOf(`${RING}; ${sharp("50,20 50,50 72,60")}`, `${RING}; 50,0 50,100; 0,50 100,50`),
  hooks: anyOf(
    "75,10 30,-10 -10,50 30,110 75,90",
    "0,0 0,100 70,100 70,0",
    "0,25 30,-10 65,25 30,50 30,72; 30,98 30,100",
  ),
  capitals: anyOf(
    sharp("5,100 40,0 75,100; 18,62 62,62"),
    sharp("0,0 0,100; 65,0 65,100; 0,50 65,50"),
    sharp("0,100 5,0 45,70 85,0 90,100"),
    sharp("60,0 0,0 0,100 60,100; 0,50 50,50"),
  ),
};

/** Nothing about the reader was chosen on these. */
export const unseenSketches = {
  fish: anyOf("120,20 60,85 20,80 0,50 0,50 20,20 60,15 120,80 120,80 120,20 120,20"),
  envelopes: anyOf(sharp("0,15 120,15 120,90 0,90 0,15 60,60 120,15")),
  trees: anyOf(sharp("50,0 10,75 90,75 50,0; 50,75 50,105")),
  moons: anyOf("70,0 10,10 -5,50 10,90 70,100 70,100 35,75 35,25 70,0"),
  boats: anyOf(sharp("0,70 20,100 90,100 110,70 0,70; 55,70 55,0 90,55 55,55")),
  clouds: anyOf("15,80 -10,60 20,40 20,40 35,5 70,30 70,30 105,20 105,50 105,50 130,75 15,80"),
  asterisks: anyOf("50,0 50,100; 5,25 95,75; 5,75 95,25"),
  diamonds: anyOf(sharp("50,0 100,50 50,100 0,50 50,0")),
  cups: anyOf("0,10 0,100 70,100 70,10 70,10 0,10; 70,25 105,25 105,70 70,70"),
  letters: anyOf(
    sharp("0,0 0,100; 60,0 0,55 62,100"),
    sharp("0,0 25,100 50,35 75,100 100,0"),
    sharp("0,100 0,0 65,100 65,0"),
    "0,100 0,0 0,0 60,0 60,50 0,50 0,50 60,100",
  ),
};

export function doodles(draw: Doodle, count: number, seed: number): Promise<Float32Array[]> {
  const between = seeded(seed);
  const leaning = (): Stroke[] => {
    const [lean, stretch] = [between(-0.25, 0.25), between(0.8, 1.25)];
    return draw(between).map((stroke) => stroke.map(([x, y]) => [stretch * x + lean * y, y]));
  };
  return Promise.all(times(count, () => digitFromStrokes(leaning())));
}
