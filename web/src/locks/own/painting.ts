// What a visitor has painted and named, and the changes to it. It is stored as it stands here.
import type { Id } from "../../store/kept";

/** A part or a whole. No two have one name. */
export interface Thing {
  id: Id;
  name: string;
  whole?: Id;
}

export interface Part extends Thing {
  colour: string;
}

/** In shares of the picture's width, downwards too. */
export type Point = readonly [x: number, y: number];

export interface BrushStroke {
  /** None for the eraser. */
  part?: Id;
  width: number;
  points: Point[];
}

/** The store keeps a small copy under the id. The size is the file's own. */
export interface Photo {
  id: Id;
  name: string;
  width: number;
  height: number;
}

export interface Painting {
  example?: Photo;
  strokes: BrushStroke[];
  parts: Part[];
  /** Each has a member. */
  wholes: Thing[];
  others: Photo[];
}

export type Edit = (painting: Painting) => Painting;

// biome-ignore format: one line a row of hues
const COLOURS = [
  "#33404d", "#e8590c", "#1c7ed6", "#f5c518", "#37b24d", "#d6336c", "#22c7d6", "#7048e8",
  "#94d82d", "#ffa8c5", "#8a5a2b", "#a5d8ff", "#0b7261", "#c9a7ff", "#ffd8a8", "#8f1029",
] as const;

export const MOST_PARTS = COLOURS.length;
export const MOST_OTHERS = 20;
export const LONGEST_NAME = 40;
/** The core's limit. */
const MOST_LEVELS = 8;
export const BACKGROUND = 0;

export const BLANK: Painting = {
  strokes: [],
  parts: [
    { id: BACKGROUND, name: "background", colour: COLOURS[0] },
    { id: 1, name: "part 1", colour: COLOURS[1] },
  ],
  wholes: [],
  others: [],
};

export const thingsOf = ({ parts, wholes }: Painting): Thing[] => [...parts, ...wholes];

export const photosOf = ({ example, others }: Painting) =>
  example ? [example, ...others] : others;

/** The thing itself, its whole, that one's whole, and so on. */
export function pathOf(painting: Painting, thing: Thing): Thing[] {
  const whole = painting.wholes.find(({ id }) => id === thing.whole);
  return whole ? [thing, ...pathOf(painting, whole)] : [thing];
}

/** 1 for a part, and for a whole one more than its highest member's. */
export function levelOf(painting: Painting, { id }: Thing): number {
  const members = thingsOf(painting).filter(({ whole }) => whole === id);
  return 1 + Math.max(0, ...members.map((member) => levelOf(painting, member)));
}

export const isTaken = (painting: Painting, name: string) =>
  thingsOf(painting).some((thing) => thing.name === name);

function freeName(painting: Painting, noun: string) {
  let number = 1;
  while (isTaken(painting, `${noun} ${number}`)) number++;
  return `${noun} ${number}`;
}

function changed(painting: Painting, id: Id, change: Partial<Thing>): Painting {
  const each = <T extends Thing>(thing: T) => (thing.id === id ? { ...thing, ...change } : thing);
  return { ...painting, parts: painting.parts.map(each), wholes: painting.wholes.map(each) };
}

function withoutEmptyWholes(painting: Painting): Painting {
  const used = new Set(painting.parts.flatMap((part) => pathOf(painting, part)));
  return { ...painting, wholes: painting.wholes.filter((whole) => used.has(whole)) };
}

/** Whether the thing may be a part of that whole, or without one of a new whole. */
export function mayJoin(painting: Painting, thing: Thing, whole?: Thing) {
  const above: (Thing | undefined)[] = whole ? pathOf(painting, whole) : [undefined];
  return !above.includes(thing) && levelOf(painting, thing) + above.length <= MOST_LEVELS;
}

export const setExample =
  (example: Photo): Edit =>
  (painting) => ({ ...painting, example, strokes: [] });

export const addOthers =
  (photos: Photo[]): Edit =>
  (painting) => ({ ...painting, others: [...painting.others, ...photos].slice(0, MOST_OTHERS) });

export const removeOther =
  (photo: Id): Edit =>
  (painting) => ({ ...painting, others: painting.others.filter(({ id }) => id !== photo) });

/** Another tab may have changed the picture or removed the part meanwhile. */
export const paint =
  (photo: Id, stroke: BrushStroke): Edit =>
  (painting) => {
    const known = stroke.part === undefined || painting.parts.some(({ id }) => id === stroke.part);
    if (!known || painting.example?.id !== photo) return painting;
    return { ...painting, strokes: [...painting.strokes, stroke] };
  };

export const addPart =
  (id: Id): Edit =>
  (painting) => {
    const colour = COLOURS.find((it) => painting.parts.every((part) => part.colour !== it));
    if (!colour) return painting;
    const part = { id, name: freeName(painting, "part"), colour };
    return { ...painting, parts: [...painting.parts, part] };
  };

export const removePart =
  (part: Id): Edit =>
  (painting) =>
    withoutEmptyWholes({
      ...painting,
      parts: painting.parts.filter(({ id }) => id !== part),
      strokes: painting.strokes.filter((stroke) => stroke.part !== part),
    });

export const rename =
  (id: Id, name: string): Edit =>
  (painting) =>
    isTaken(painting, name) ? painting : changed(painting, id, { name });

/** A whole that does not exist yet is made. Without one, the thing stands alone again. */
export const join =
  (member: Id, whole: Id | undefined): Edit =>
  (painting) => {
    if (whole === undefined) return withoutEmptyWholes(changed(painting, member, { whole }));
    const thing = thingsOf(painting).find(({ id }) => id === member);
    const known = painting.wholes.find(({ id }) => id === whole);
    if (!thing || !mayJoin(painting, thing, known)) return painting;
    const made = known ? [] : [{ id: whole, name: freeName(painting, "whole") }];
    const wholes = [...painting.wholes, ...made];
    return withoutEmptyWholes(changed({ ...painting, wholes }, member, { whole }));
  };
