// What a visitor keeps. All of it is plain data that is never changed in place.
import type { Stroke } from "atlas-neuron";
import { type History, startHistory } from "../../history/history";
import { type Id, type KeptProject, newId } from "../../store/kept";

export const KINDS = ["photos", "sounds", "sentences", "drawings"] as const;
export type Kind = (typeof KINDS)[number];

export const NOUNS: Record<Kind, string> = {
  photos: "photo",
  sounds: "sound",
  sentences: "sentence",
  drawings: "drawing",
};

/** The package's name for each kind of input. */
export const INPUTS = {
  photos: "images",
  sounds: "audio",
  sentences: "text",
  drawings: "drawings",
} as const satisfies Record<Kind, string>;

export const MOST_EXAMPLES = 10_000;
/** Of one text file, and of a pile. */
export const MOST_ROWS = 20_000;
export const MOST_CLASSES = 200;
export const LONGEST_NAME = 200;
export const LONGEST_SENTENCE = 5_000;

export { type Id, newId };

/** A picture or a sound, a sentence or a drawing. */
export type Content = Blob | string | Stroke[];

export interface Embedding {
  embedder: string;
  row: Float32Array;
  /** Of a sentence in a language that the model does not know. */
  foreign?: boolean;
}

export interface Example {
  id: Id;
  content: Content;
  /** The frames or repeats of one recording share it. */
  burst: Id;
  /** The file that it came from. */
  name?: string;
  /** Brought along by a saved project, which spares the model the work. */
  embedding?: Embedding;
  /** The file of which `content` is a smaller copy. The model reads it, and it is not stored. */
  original?: Blob;
}

export const exampleOf = (content: Content, more?: Partial<Example>): Example => ({
  id: newId(),
  burst: newId(),
  content,
  ...more,
});

export interface Class {
  id: Id;
  name: string;
  examples: Id[];
}

/** Examples that came without a class. One that is labelled is in a class as well. */
export interface Pile {
  name: string;
  items: Id[];
  /** Each row that is a copy, and the item that stands for it. */
  twins: [Id, Id][];
  /** The visitor's files, as JSON. They are stored as an example is, apart from the project. */
  source: Id;
}

export interface Lessons {
  classes: Class[];
  pile?: Pile;
  /** The share of the pile's sure answers that should be right. */
  precision?: number;
  /** It takes the place of the one that the project started with. */
  familiarShare?: number;
  /** Examples that looked mislabelled, and that the visitor says are right. */
  confirmed?: Id[];
  /** The name of one of the package's embedders, unless it is the default for the kind. */
  embedder?: string;
  /** The recording or import that led here. More of it joins the same step of the history. */
  batch?: Id;
}

export interface Project extends KeptProject<Lessons> {
  kind: Kind;
  name: string;
  familiarShare: number;
}

const FAMILIAR_SHARE = 0.97;
/** What drawings started with in version 1, whose bent copies made the neuron stricter. */
const FIRST_DRAWINGS_SHARE = 0.999;

export const NO_LESSONS = startHistory<Lessons>({ classes: [] });

export const newProject = (kind: Kind, name: string): Project => ({
  id: newId(),
  kind,
  name,
  created: Date.now(),
  deleted: false,
  familiarShare: FAMILIAR_SHARE,
  history: NO_LESSONS,
  revision: 0,
});

/** Drawings need no embedder. Their neuron's file has this in its place. */
export const DRAWING_TAG = "digitFromStrokes";

const EMBEDDERS: Record<Kind, string> = {
  photos: "resnet18",
  sounds: "whisper",
  sentences: "english",
  drawings: DRAWING_TAG,
};

export const embedderOf = ({ kind, history }: Project) =>
  history.present.embedder ?? EMBEDDERS[kind];

export function familiarShareOf({ kind, history, familiarShare }: Project) {
  const outdated = kind === "drawings" && familiarShare === FIRST_DRAWINGS_SHARE;
  return history.present.familiarShare ?? (outdated ? FAMILIAR_SHARE : familiarShare);
}

export const precisionOf = ({ history }: Project) => history.present.precision ?? 0.95;

export const sizeOf = (classes: Class[]) =>
  classes.reduce((sum, { examples }) => sum + examples.length, 0);

/** Every example that is in a class or the pile, or that Undo or Redo could bring back. */
export function examplesWithinReach(history: History<Lessons>): Set<Id> {
  const states = [history.present, ...[...history.past, ...history.future].map((it) => it.state)];
  const ids = new Set<Id>();
  for (const { examples } of new Set(states.flatMap(({ classes }) => classes))) {
    for (const id of examples) ids.add(id);
  }
  for (const pile of new Set(states.flatMap(({ pile }) => pile ?? []))) {
    for (const id of pile.items) ids.add(id);
    ids.add(pile.source);
  }
  return ids;
}

/** One line, in the one form that Unicode gives to letters that look the same. */
export const tidy = (text: string) => text.replace(/\s+/g, " ").trim().normalize();
