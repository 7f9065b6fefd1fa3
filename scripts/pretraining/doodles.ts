// What people draw on a pad when they draw no digit. The reader never learns these.
import { digitFromStrokes, type Stroke } from "atlas-neuron";
import { type Between, seeded } from "./random.ts";

type Point = [number, number];
type Doodle = (between: Between) => Point[][];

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

/** Nothing about the reader was chosen on the last two. */
export const doodleKinds = { spirals, loops, tangles, zigzags, scribbles, grids, stars, suns };

export function doodles(draw: Doodle, count: number, seed: number): Promise<Float32Array[]> {
  const between = seeded(seed);
  const leaning = (): Stroke[] => {
    const [lean, stretch] = [between(-0.25, 0.25), between(0.8, 1.25)];
    return draw(between).map((stroke) => stroke.map(([x, y]) => [stretch * x + lean * y, y]));
  };
  return Promise.all(times(count, () => digitFromStrokes(leaning())));
}
