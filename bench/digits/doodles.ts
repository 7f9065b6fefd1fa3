// What people draw on a pad when they draw no digit. The reader never learns these.
import { digitFromStrokes, type Stroke } from "atlas-neuron";
import { byAnotherHand } from "../../tools/pretraining/hands.ts";
import { type Between, seeded } from "../../tools/pretraining/random.ts";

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

/** An oval around a centre, as `byAnotherHand` takes it. */
const oval = (x: number, y: number, across: number, down = across) =>
  times(9, (i) => polar(1.05, (turn * (i % 8)) / 8))
    .map(([u, v]) => `${Math.round(x + across * u)},${Math.round(y + down * v)}`)
    .join(" ");

const flowers: Doodle = (between) => {
  const [petals, stem] = [Math.floor(between(4, 8)), between(0, 1) < 0.5];
  const head = curve((t) =>
    polar(0.3 + 0.7 * Math.abs(Math.sin((petals * turn * t) / 2)), turn * t),
  );
  return stem ? [head, curve((t) => [0.2 * Math.sin(3 * t), 0.4 + 2 * t])] : [head];
};

/** Two to four small letters, side by side. */
const words: Doodle = (between) => {
  const letter = anyOf(
    "50,50 0,45 0,100 50,95 50,45 50,45 55,100",
    "0,75 55,70 30,40 -5,70 20,105 55,90",
    "0,0 0,100 0,100 10,50 50,45 50,100",
    "0,50 0,100 0,100 10,50 50,45 50,100",
    "20,10 20,100 45,95; 0,45 45,45",
    "0,50 0,100 45,100 50,50",
    oval(25, 75, 25),
  );
  return times(between(2, 5), (i) =>
    letter(between).map((stroke) => stroke.map(([x, y]): Point => [x + 75 * i, y])),
  ).flat();
};

/** Nothing about the reader was chosen on these. */
export const unseenSketches = {
  cars: anyOf(
    `${sharp("0,70 0,45 25,42 40,15 85,15 100,42 130,48 130,70 0,70")}; ${oval(30, 75, 12)}; ${oval(100, 75, 12)}`,
  ),
  cats: anyOf(
    `15,35 15,35 12,0 12,0 38,20 62,20 88,0 88,0 85,35 85,35 100,70 50,105 0,70 15,35; 35,48 35,54; 65,48 65,54`,
    `${oval(45, 25, 20)}; ${oval(45, 75, 30)}; ${sharp("28,14 28,-8 42,6; 48,6 62,-8 62,14")}; 72,90 105,85 100,50`,
  ),
  flowers,
  words,
  cottages: anyOf(sharp("0,50 50,0 100,50; 12,40 12,100 88,100 88,40; 40,100 40,68 60,68 60,100")),
  umbrellas: anyOf("0,45 10,0 90,0 100,45 100,45 0,45; 50,45 50,105 28,105 28,88"),
  keys: anyOf(`${oval(20, 50, 20)}; ${sharp("40,50 120,50 120,72; 98,50 98,68")}`),
  flags: anyOf(sharp("10,110 10,0 80,0 80,45 10,45"), sharp("10,110 10,0 80,25 10,50")),
  bolts: anyOf(sharp("60,0 15,55 45,55 30,105 85,40 55,40 60,0")),
  eyes: anyOf(`0,50 60,0 120,50 120,50 60,100 0,50; ${oval(60, 50, 15)}`),
  glasses: anyOf(`${oval(25, 50, 24)}; ${oval(95, 50, 24)}; 49,45 60,38 71,45`),
  ladders: anyOf("15,0 15,110; 65,0 65,110; 15,25 65,25; 15,55 65,55; 15,85 65,85"),
  mountains: anyOf(
    sharp("0,90 35,15 60,60 85,30 120,90"),
    sharp("0,90 40,10 65,55 85,35 120,90 0,90"),
  ),
  mushrooms: anyOf("0,50 10,0 90,0 100,50 100,50 0,50; 38,50 32,102 68,102 62,50"),
  birds: anyOf("0,45 30,15 60,60 60,60 90,15 120,45"),
  chairs: anyOf(sharp("15,0 15,105; 15,58 75,58 75,105")),
  cubes: anyOf(sharp("0,30 70,30 70,100 0,100 0,30 30,0 100,0 100,70 70,100; 70,30 100,0")),
  apples: anyOf("50,28 15,10 -8,55 30,108 50,95 70,108 108,55 85,10 50,28; 50,28 52,8 64,-6"),
  notes: anyOf(
    `${oval(15, 90, 14, 11)}; ${oval(75, 82, 14, 11)}; ${sharp("29,90 29,8 89,0 89,82")}`,
  ),
  signs: anyOf(
    `${oval(18, 18, 15)}; ${oval(72, 82, 15)}; 85,0 5,100`,
    sharp("0,20 100,20; 30,20 25,100; 70,20 72,100"),
    sharp("90,10 0,50 90,90"),
    "0,100 30,100 30,100 -5,40 50,-15 105,40 70,100 70,100 100,100",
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
