// A painting's parts and wholes as the levels that the machine takes.
import type { Hierarchy } from "atlas-neuron/locks";
import { BACKGROUND, levelOf, type Painting, type Part, pathOf, thingsOf } from "./painting";

export const UNPAINTED = 255;

export interface Class {
  name: string;
  colour: string;
}

/** A part is its highest whole that does not lie above the level, and itself if it has none. */
const nameOn = (painting: Painting, level: number, part: Part) =>
  (pathOf(painting, part).findLast((thing) => levelOf(painting, thing) <= level) ?? part).name;

function groupedOn(painting: Painting, level: number) {
  const groups = new Map<string, Part[]>();
  for (const part of painting.parts) {
    const name = nameOn(painting, level, part);
    groups.set(name, [...(groups.get(name) ?? []), part]);
  }
  return [...groups];
}

const levelCount = (painting: Painting) =>
  Math.max(...thingsOf(painting).map((thing) => levelOf(painting, thing)));

/** Finest first. A whole has the colour of its first part. */
export const classesOf = (painting: Painting): Class[][] =>
  Array.from({ length: levelCount(painting) }, (_, below) =>
    groupedOn(painting, below + 1).map(([name, [first]]) => ({
      name,
      colour: (first as Part).colour,
    })),
  );

/** The machine also learns the mirror image, in which a left eye is a right one. */
function twinsOf({ parts }: Painting) {
  const byName = new Map(parts.map(({ name }) => [name.toLowerCase(), name]));
  return Array.from(byName).flatMap(([lower, name]) => {
    const twin = /\bright\b/.test(lower) ? name : byName.get(lower.replace(/\bleft\b/g, "right"));
    return twin && twin !== name ? [[name, twin] as const] : [];
  });
}

/** A part's id is its place in the list. Without wholes the second level repeats the first. */
export function hierarchyOf(painting: Painting): Hierarchy {
  const { parts } = painting;
  const wholes = Array.from({ length: Math.max(levelCount(painting) - 1, 1) }, (_, below) =>
    Object.fromEntries(
      groupedOn(painting, below + 2).map(([name, own]) => [
        name,
        [...new Set(own.map((part) => nameOn(painting, below + 1, part)))],
      ]),
    ),
  );
  return {
    levels: [Object.fromEntries(parts.map(({ name }, place) => [name, [place]])), ...wholes],
    ignore: [UNPAINTED],
    mirror: twinsOf(painting),
    background: parts.filter(({ id }) => id === BACKGROUND).map(({ name }) => name),
  };
}
