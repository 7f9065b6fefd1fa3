// Digits among things that are not ink: the lines of a form, and the desk around a sheet.
import type { Stroke } from "atlas-neuron";
import sharp, { type Sharp } from "sharp";
import {
  blue,
  type Chance,
  extent,
  lamp,
  seen,
  squares,
  tone,
} from "../../tools/pretraining/draw.ts";

/** Pen strokes, or the 784 greys of an MNIST digit. */
export type Figure = Stroke[] | Float32Array;
export type Scene = (figure: Figure, pick: Chance) => Promise<Sharp>;

interface Placed {
  svg: string;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const either = <T>(pick: Chance, ...choices: T[]) =>
  choices[Math.floor(pick(0, choices.length))] as T;

/** Each inked pixel of a scan as a dot, joined to the inked pixels beside and below it. */
function strokesOfScan(scan: Float32Array): Stroke[] {
  const inked = (x: number, y: number) => x >= 0 && x < 28 && (scan[28 * y + x] ?? 0) > 0.5;
  const strokes: Stroke[] = [];
  for (let at = 0; at < scan.length; at++) {
    const [x, y] = [at % 28, Math.floor(at / 28)];
    if (!inked(x, y)) continue;
    for (const next of [
      [x, y],
      [x + 1, y],
      [x - 1, y + 1],
      [x, y + 1],
      [x + 1, y + 1],
    ] as const) {
      if (inked(...next)) strokes.push([[x, y], [...next]]);
    }
  }
  return strokes;
}

/** The figure around a centre, as large as fits in `wide` by `tall`. */
function place(figure: Figure, pick: Chance, [x, y, wide, tall]: Area, ink: string): Placed {
  const scanned = figure instanceof Float32Array;
  const strokes = scanned ? strokesOfScan(figure) : figure;
  const [[left, width], [top, height]] = [extent(strokes, 0), extent(strokes, 1)];
  const pen = scanned ? 1.2 : Math.max(width, height) * pick(0.03, 0.08);
  const zoom = Math.min(wide / (width + pen), tall / (height + pen));
  const [across, down] = [((width + pen) * zoom) / 2, ((height + pen) * zoom) / 2];
  const path = strokes.map((stroke) => `M${stroke[0]} L${stroke.join(" ")}`).join(" ");
  const svg = `<path d="${path}" fill="none" stroke="${ink}" stroke-width="${pen}"
    stroke-linecap="round" stroke-linejoin="round" transform="translate(${x} ${y}) scale(${zoom})
    translate(${-left - width / 2} ${-top - height / 2})"/>`;
  return { svg, left: x - across, top: y - down, right: x + across, bottom: y + down };
}

/** A centre, a width and a height. */
type Area = [number, number, number, number];

const canvas = (width: number, height: number, ground: string, svg: string) =>
  sharp(
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
      <rect width="100%" height="100%" fill="${ground}"/>${svg}</svg>`),
  );

/** Ballpoint, black ink or pencil. */
const anyInk = (pick: Chance) => either(pick, blue(pick), tone(pick(0, 60)), tone(pick(110, 170)));

/** The path of a cell's printed lines. */
type Ruling = (cell: { width: number; height: number; digit: Placed }, pick: Chance) => string;

/** A cell cut out of a scanned form, turned by up to `skew` degrees. */
function form(ruling: Ruling, skew = 2, shrunkTo?: [number, number], empty = false): Scene {
  return async (figure, pick) => {
    const width = Math.round(pick(70, 150));
    const height = Math.round(width * pick(1, 1.6));
    const [x, y, share] = [width * pick(0.45, 0.55), height * pick(0.45, 0.55), pick(0.45, 0.7)];
    const ink = shrunkTo ? tone(pick(0, 60)) : anyInk(pick);
    const area: Area = shrunkTo
      ? [width / 2, height / 2, 0.68 * width, 0.68 * height]
      : [x, y, share * width, share * height];
    const digit = place(figure, pick, area, ink);
    const lines = `<path d="${ruling({ width, height, digit }, pick)}" fill="none"
      stroke="${tone(pick(0, 110))}" stroke-width="${width * pick(0.012, 0.045)}"
      transform="rotate(${pick(-skew, skew)} ${x} ${y})"/>`;
    const cell = canvas(width, height, tone(pick(225, 255)), empty ? lines : lines + digit.svg);
    if (!shrunkTo) return seen(cell, pick, pick(0, 4), () => 1);
    return seen(
      sharp(await cell.toBuffer()).resize(Math.round(pick(...shrunkTo))),
      pick,
      2,
      () => 1,
    );
  };
}

/** One to four sides of the box, each where the cut left it: at the edge or a little inside. */
const edges: Ruling = ({ width, height }, pick) => {
  const inset = () => Math.max(0, width * pick(-0.04, 0.09));
  const sides = [
    `M${inset()},-50 V999`,
    `M-50,${inset()} H999`,
    `M${width - inset()},-50 V999`,
    `M-50,${height - inset()} H999`,
  ];
  const first = Math.floor(pick(0, 4));
  return [...sides, ...sides].slice(first, first + either(pick, 1, 1, 2, 3, 4)).join(" ");
};

const corner: Ruling = ({ width, height }, pick) => {
  const [x, y] = [pick(0.01, 0.08), pick(0.01, 0.06)].map((at) => either(pick, at, 1 - at));
  const [across, down] = [width * (x as number), height * (y as number)];
  return `M${width * pick(0.2, 0.8)},${down} H${across} V${height * pick(0.2, 0.8)}`;
};

const box: Ruling = ({ width, height }, pick) => {
  const inset = width * pick(0, 0.08);
  return `M${inset},${inset} H${width - inset} V${height - inset} H${inset} Z`;
};

const underline: Ruling = ({ width, height, digit }, pick) => {
  const y = digit.bottom + (height - digit.bottom) * pick(0.2, 0.8);
  const end = either(pick, -50, width * pick(0.03, 0.08));
  return `M${end},${y} H${width - end}`;
};

/** The digit stands on the line, or runs over a side of its box. */
const touching: Ruling = ({ width, height, digit }, pick) => {
  const over = (digit.bottom - digit.top) * pick(-0.01, 0.15);
  const base = `M-50,${digit.bottom - over} H999`;
  const [left, right] = [width * 0.04, width * 0.96];
  return either(
    pick,
    base,
    `${base} M${left},-50 V999 M${right},-50 V999`,
    `M${left},${height * 0.04} H${right} V${digit.bottom - over} H${left} Z`,
  );
};

/** Four strokes by hand, which bend and overshoot. */
const drawnBox: Ruling = ({ width, height }, pick) => {
  const off = () => width * pick(-0.025, 0.025);
  const [left, top, right, bottom] = [0.07 * width, 0.06 * height, 0.93 * width, 0.94 * height];
  const side = (x: number, y: number, toX: number, toY: number) =>
    `M${x + off()},${y + off()} Q${(x + toX) / 2 + off()},${(y + toY) / 2 + off()}
      ${toX + off()},${toY + off()}`;
  return [
    side(left, top, right, top),
    side(right, top, right, bottom),
    side(right, bottom, left, bottom),
    side(left, bottom, left, top),
  ].join(" ");
};

/** A base line with a tick between each two digits. */
const comb: Ruling = ({ width, height, digit }, pick) => {
  const [y, tick] = [digit.bottom + (height - digit.bottom) * pick(0, 0.7), pick(0.2, 0.5)];
  const ticks = [pick(0.02, 0.1), pick(0.9, 0.98)].map(
    (x) => `M${x * width},${y} v${-tick * height}`,
  );
  return `M-50,${y} H999 ${ticks.join(" ")}`;
};

/** A digit with a line round it, by hand: oval, tilted, and open or overlapping at its ends. */
function circled(turns: [number, number], room: [number, number], shake = 0): Scene {
  return (figure, pick) => {
    const side = Math.round(pick(100, 400));
    const ink = anyInk(pick);
    const digit = place(figure, pick, [side / 2, side / 2, 0.36 * side, 0.36 * side], ink);
    const radius =
      (Math.hypot(digit.right - digit.left, digit.bottom - digit.top) / 2) * pick(...room);
    const [start, sweep, oval, tilt] = [
      pick(0, 7),
      2 * Math.PI * pick(...turns),
      pick(1, 1.15),
      pick(0, 7),
    ];
    const [drift, x, y] = [pick(-0.1, 0.1), side * pick(0.48, 0.52), side * pick(0.48, 0.52)];
    const points = Array.from({ length: 81 }, (_, i) => {
      const angle = start + (sweep * i) / 80;
      const stray = drift * (i / 80 - 0.5) + shake * Math.sin(3 * angle + start) * Math.cos(angle);
      const reach = radius * (1 + stray) * oval ** (Math.cos(angle - tilt) ** 2);
      return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    });
    const circle = `<path d="M${points.join(" ")}" fill="none" stroke-linecap="round"
      stroke="${either(pick, ink, ink, "#c22", anyInk(pick))}" stroke-width="${side * pick(0.008, 0.025)}"/>`;
    return seen(
      canvas(side, side, tone(pick(225, 255)), circle + digit.svg),
      pick,
      pick(0, 4),
      () => 1,
    );
  };
}

const wood = (pick: Chance) => {
  const level = pick(50, 190);
  return `rgb(${level},${level * pick(0.6, 0.8)},${level * pick(0.3, 0.55)})`;
};

function grain(pick: Chance): string {
  const streak = () => `<path d="M-200,${pick(-100, 600)} q400,${pick(-25, 25)} 900,0" fill="none"
    stroke="black" opacity="${pick(0.05, 0.3)}" stroke-width="${pick(1, 6)}"/>`;
  const streaks = Array.from({ length: 60 }, streak).join("");
  return `<g transform="rotate(${pick(0, 180)} 200 200)">${streaks}</g>`;
}

interface Desk {
  /** The sheet, in a photograph of 400 by 400. */
  sheet: (pick: Chance) => Area;
  top?: (pick: Chance) => string;
  paper?: (pick: Chance) => string;
  /** SVG on the sheet, under the ink. */
  printed?: (pick: Chance, digit: Placed) => string;
}

function desk({ sheet, top, paper, printed }: Desk): Scene {
  return (figure, pick) => {
    const [x, y, wide, tall] = sheet(pick);
    // The digit is on the part of the sheet that the photograph shows.
    const [left, right] = [Math.max(0, x - wide / 2), Math.min(400, x + wide / 2)];
    const [upper, lower] = [Math.max(0, y - tall / 2), Math.min(400, y + tall / 2)];
    const size = Math.min(right - left, lower - upper) * pick(0.3, 0.7);
    const area: Area = [(left + right) / 2, (upper + lower) / 2, size, size];
    const digit = place(figure, pick, area, either(pick, blue(pick), tone(pick(0, 70))));
    const outline = `x="${x - wide / 2}" y="${y - tall / 2}" width="${wide}" height="${tall}"`;
    const svg = `${top ? "" : either(pick, "", grain(pick))}
      <g transform="rotate(${pick(-7, 7)} 200 200)"><clipPath id="sheet"><rect ${outline}/></clipPath>
      <rect ${outline} fill="${paper?.(pick) ?? tone(pick(225, 250))}"/>
      <g clip-path="url(#sheet)">${printed?.(pick, digit) ?? ""}</g>${digit.svg}</g>`;
    const ground = top?.(pick) ?? either(pick, wood(pick), wood(pick), tone(pick(15, 170)));
    return seen(canvas(400, 400, ground, svg), pick, pick(2, 5), lamp(pick));
  };
}

const whole = (pick: Chance): Area => [
  pick(170, 230),
  pick(170, 230),
  pick(150, 330),
  pick(180, 340),
];

/** The sheet ends inside the photograph at one side, or at two. */
function cutOff(pick: Chance): Area {
  const shift = () => either(pick, -1, 1) * pick(315, 400);
  const [across, down] = either(pick, [shift(), 0], [0, shift()], [shift(), shift()]);
  return [200 + (across as number), 200 + (down as number), 1000, 1000];
}

/** By the name of their folder, with the files' extension. */
export const scenes: Record<string, Scene> = {
  "form-edges.png": form(edges),
  "form-corner.png": form(corner),
  "form-box.png": form(box),
  "form-underline.png": form(underline),
  "form-touching.png": form(touching),
  "form-drawn-box.jpg": form(drawnBox),
  "form-small-scan.png": form(edges, 2, [24, 40]),
  "circled.jpg": circled([0.92, 1.12], [1.1, 1.5]),
  "circled-tightly.png": circled([1, 1], [0.95, 1.15]),
  "sheet-on-desk.jpg": desk({ sheet: whole }),
  "strip-of-desk.jpg": desk({ sheet: cutOff }),
};

/** Never looked at while `digitFromImage` was tuned. */
export const untunedScenes: Record<string, Scene> = {
  "form-comb.png": form(comb),
  "form-skewed-box.jpg": form(box, 6),
  "circled-shakily.jpg": circled([0.95, 1.1], [0.95, 1.2], 0.04),
  "note-on-white-desk.jpg": desk({
    sheet: whole,
    top: (pick) => tone(pick(235, 255)),
    paper: (pick) => either(pick, "#f5e663", "#f7a8c4", "#9fdcf0"),
  }),
  "squared-sheet-on-desk.jpg": desk({
    sheet: whole,
    printed: (pick, { top, bottom }) => squares(pick, { size: bottom - top, pen: 3 }),
  }),
};

/** Cells that nobody has filled in. They are to be called blank. */
export const emptyScenes: Record<string, Scene> = {
  "empty-edges.png": form(edges, 2, undefined, true),
  "empty-corner.png": form(corner, 2, undefined, true),
  "empty-box.png": form(box, 2, undefined, true),
  "empty-underline.png": form(underline, 2, undefined, true),
  "empty-drawn-box.jpg": form(drawnBox, 2, undefined, true),
  "empty-comb.png": form(comb, 2, undefined, true),
  "empty-skewed-box.jpg": form(box, 6, undefined, true),
};

/** A digit of a font, on a screen or in print. Every fourth is cropped to its ink. */
export async function typed(digit: number, family: string, pick: Chance): Promise<Sharp> {
  const size = Math.round(pick(24, 160));
  const [ink, ground] = either(pick, ["black", "white"], ["#234", "#eee"], ["white", "#223"]);
  const text = `<text x="${size * pick(0.3, 0.6)}" y="${size * pick(1, 1.2)}" font-size="${size}"
    font-family="${family}" font-weight="${either(pick, "normal", "bold")}" fill="${ink}"
    font-style="${either(pick, "normal", "normal", "italic")}">${digit}</text>`;
  const picture = canvas(Math.round(1.5 * size), Math.round(1.5 * size), ground as string, text);
  return pick(0, 1) < 0.25 ? sharp(await picture.toBuffer()).trim() : picture;
}

/** Of Debian's fonts-liberation, fonts-freefont-ttf and fonts-urw-base35. The reader has seen none. */
export const families = {
  tuning: ["Liberation Sans", "Liberation Serif", "Liberation Mono"],
  test: [
    "FreeSans",
    "FreeSerif",
    "FreeMono",
    "URW Gothic",
    "URW Bookman",
    "C059",
    "P052",
    "Nimbus Sans Narrow",
  ],
};
