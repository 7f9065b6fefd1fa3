// Pen strokes as the pictures that people really have. sharp draws and encodes them, so that
// nothing here shares code with what reads them.
import type { Stroke } from "atlas-neuron";
import sharp, { type Sharp } from "sharp";

/** A number from `low` to `high`. */
export type Chance = (low: number, high: number) => number;

export function chance(seed: number): Chance {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return (low, high) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + ((high - low) * (state >>> 0)) / 2 ** 32;
  };
}

interface Sheet {
  width: number;
  height: number;
  /** The digit's longer side, the pen included. */
  size: number;
  pen: number;
  ink: string;
  /** Transparent without. */
  ground?: string;
  /** SVG under the ink. */
  under?: string;
}

export function extent(strokes: Stroke[], axis: 0 | 1): [number, number] {
  const values = strokes.flat().map((point) => point[axis]);
  return [Math.min(...values), Math.max(...values) - Math.min(...values)];
}

export function draw(strokes: Stroke[], pick: Chance, sheet: Sheet): Sharp {
  const { width, height, size, pen, ink, ground = "none", under = "" } = sheet;
  const [[left, wide], [top, tall]] = [extent(strokes, 0), extent(strokes, 1)];
  const zoom = (size - pen) / Math.max(wide, tall);
  const x = pen / 2 + (width - pen - wide * zoom) * pick(0.2, 0.8) - left * zoom;
  const y = pen / 2 + (height - pen - tall * zoom) * pick(0.2, 0.8) - top * zoom;
  const path = strokes.map((stroke) => `M${stroke[0]} L${stroke.join(" ")}`).join(" ");
  return sharp(
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
      <rect width="100%" height="100%" fill="${ground}"/>${under}
      <path d="${path}" transform="translate(${x} ${y}) scale(${zoom})" fill="none" stroke="${ink}"
        stroke-width="${pen / zoom}" stroke-linecap="round" stroke-linejoin="round"/></svg>`),
  );
}

function ordinary(pick: Chance, ink: string, ground?: string): Sheet {
  const [width, height] = [Math.round(pick(80, 400)), Math.round(pick(80, 400))];
  const size = Math.min(width, height) * pick(0.4, 0.9);
  return { width, height, size, pen: size * pick(0.04, 0.14), ink, ground };
}

export const tone = (level: number) => `rgb(${level},${level},${level})`;
export const blue = (pick: Chance) => `rgb(${pick(10, 60)},${pick(30, 90)},${pick(130, 200)})`;

/** Ballpoint on paper. */
function paper(pick: Chance, width: number, height: number): Sheet {
  const size = Math.min(width, height) * pick(0.3, 0.8);
  const ground = `rgb(${pick(235, 250)},${pick(232, 245)},${pick(215, 245)})`;
  return { width, height, size, pen: size * pick(0.02, 0.06), ink: blue(pick), ground };
}

export function squares(pick: Chance, { size, pen }: Pick<Sheet, "size" | "pen">): string {
  const step = size / pick(2, 7);
  const lines = Array.from({ length: 161 }, (_, i) => (i - 80) * step)
    .map((at) => `M${at},-4000 V4000 M-4000,${at} H4000`)
    .join(" ");
  const level = pick(140, 195);
  return `<path d="${lines}" stroke="rgb(${level},${level + 15},${level + 40})"
    stroke-width="${Math.max(1, pen * pick(0.15, 0.45))}"
    transform="translate(${pick(0, step)} ${pick(0, step)}) rotate(${pick(-4, 4)})"/>`;
}

type Light = (x: number, y: number) => number;

/** A slope, dark corners and, half the time, the edge of a shadow. x and y are from -0.5 to 0.5. */
export function lamp(pick: Chance): Light {
  const [turn, slope, corners] = [pick(0, 7), pick(0.15, 0.45), pick(0, 0.4)];
  const [across, down] = [slope * Math.cos(turn), slope * Math.sin(turn)];
  const [edge, at, soft] = [pick(0, 7), pick(-0.3, 0.3), pick(0.02, 0.2)];
  const [cos, sin, shade] = [Math.cos(edge), Math.sin(edge), Math.max(0, pick(-0.35, 0.35))];
  return (x, y) =>
    (0.8 + across * x + down * y - corners * (x * x + y * y)) *
    (1 - shade * Math.min(1, Math.max(0, (cos * x + sin * y - at) / soft)));
}

/** As a camera sees it, with noise of this deviation in levels. */
export async function seen(
  picture: Sharp,
  pick: Chance,
  noise: number,
  light: Light,
): Promise<Sharp> {
  const { data, info } = await picture.removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const pixels = new Uint8ClampedArray(data.length);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const lit = light(x / width - 0.5, y / height - 0.5);
      const grain = noise * (pick(-1, 1) + pick(-1, 1) + pick(-1, 1));
      for (let c = 0; c < 3; c++, at++) pixels[at] = (data[at] as number) * lit + grain;
    }
  }
  return sharp(pixels, { raw: { width, height, channels: 3 } });
}

/** Stores the picture as a camera held that way would, with the tag that undoes it. */
export function heldAs(picture: Sharp, orientation: number): Sharp {
  const turn = [0, 0, 180, 180, 270, 270, 90, 90][orientation - 1];
  const mirrored = [2, 4, 5, 7].includes(orientation);
  return picture.flop(mirrored).rotate(turn).withMetadata({ orientation });
}

const huge = { width: 2000, height: 1500 };

type Style = (strokes: Stroke[], pick: Chance) => Sharp | Promise<Sharp>;

/** By the name of their folder, with the files' extension. */
export const styles: Record<string, Style> = {
  "dark-on-light.png": (strokes, pick) =>
    draw(strokes, pick, ordinary(pick, tone(pick(0, 90)), tone(pick(200, 255)))),
  "light-on-dark.png": (strokes, pick) =>
    draw(strokes, pick, ordinary(pick, tone(pick(180, 255)), tone(pick(0, 70)))),
  "black-on-transparent.png": (strokes, pick) => draw(strokes, pick, ordinary(pick, "black")),
  "white-on-transparent.png": (strokes, pick) => draw(strokes, pick, ordinary(pick, "white")),
  "thin-line-huge-canvas.png": (strokes, pick) => {
    const [size, pen] = [pick(100, 1400), pick(1, 3)];
    return draw(strokes, pick, { ...ordinary(pick, "black", "white"), ...huge, size, pen });
  },
  "thick-brush-at-edge.png": (strokes, pick) => {
    const [wide, tall] = [extent(strokes, 0)[1], extent(strokes, 1)[1]];
    const [size, pen] = [200, 200 * pick(0.16, 0.24)];
    const fitted = (side: number) => Math.round(pen + ((size - pen) * side) / Math.max(wide, tall));
    // Half are cropped to the ink on all four sides.
    const width = pick(0, 1) < 0.5 ? size : Math.max(fitted(wide), 2 * Math.round(pen));
    const height = fitted(tall);
    return draw(strokes, pick, { width, height, size, pen, ink: "black", ground: "white" });
  },
  "scan-16x16.png": async (strokes, pick) => {
    const [size, pen] = [pick(100, 128), pick(9, 18)];
    const sheet = { ...ordinary(pick, tone(pick(0, 60)), tone(240)), width: 128, height: 128 };
    const large = await draw(strokes, pick, { ...sheet, size, pen }).toBuffer();
    return seen(sharp(large).resize(16, 16), pick, 3, () => 1);
  },
  "noisy-grey.png": (strokes, pick) => {
    const sheet = ordinary(pick, tone(pick(20, 70)), tone(pick(130, 190)));
    return seen(draw(strokes, pick, sheet), pick, pick(8, 25), () => 1);
  },
  "blue-uneven-light.jpg": (strokes, pick) =>
    seen(draw(strokes, pick, paper(pick, 480, 400)), pick, pick(2, 6), lamp(pick)),
  "blue-squared-paper.jpg": (strokes, pick) => {
    const sheet = paper(pick, 480, 400);
    const ruled = draw(strokes, pick, { ...sheet, under: squares(pick, sheet) });
    return seen(ruled, pick, pick(2, 6), lamp(pick));
  },
  "phone-photo-exif.jpg": async (strokes, pick) => {
    const sheet = paper(pick, 960, 1280);
    const under = pick(0, 1) < 0.5 ? squares(pick, sheet) : "";
    const photo = await seen(draw(strokes, pick, { ...sheet, under }), pick, 6, lamp(pick));
    return heldAs(photo, Math.floor(pick(1, 9)));
  },
};
