import type { Picture, PretrainedOptions } from "./types.js";

/** Of three parts to their whole, in degrees. */
export type Angles = readonly [number, number, number];

export interface LockOptions {
  start: Angles | "anti-symmetric" | "collapsed" | "tri-fold";
  /** 90 unless given. */
  target?: number;
  seed?: number;
  /** 200 unless given. */
  iterations?: number;
}

export interface LockRun {
  /** At each iteration, from 0 to 180. */
  angles: Angles[];
  /** The paper's count: when the mean cosine first reached or crossed the target's. */
  brokenAt?: number;
  /** From when every part's cosine stayed within 0.05 of the target's. */
  lockedAt?: number;
}

/** An id for each pixel, line by line. */
export interface Segmentation {
  ids: Uint8Array | Uint8ClampedArray | Uint16Array;
  width: number;
  height: number;
}

export type Box = readonly [x: number, y: number, width: number, height: number];

export interface Example {
  picture: Picture;
  segmentation: Segmentation;
  crop?: Box;
}

/** What a hierarchy's JSON file holds. */
export interface Hierarchy {
  /** The finest classes with their ids, then each level's wholes with their parts. */
  levels: readonly [Record<string, readonly number[]>, ...Record<string, readonly string[]>[]];
  ignore?: readonly number[];
  mirror?: readonly (readonly [string, string])[];
  background?: readonly string[];
  recolour?: readonly string[];
}

/** For a machine with an embedder. */
export interface NetworkOptions extends PretrainedOptions {
  /**
   * Keeps what the network makes of each picture, 4 MB of it. Machines that share one need the
   * network only for pictures that are new to them all. It stays empty on a page without HTTPS.
   */
  cache?: Map<string, Float32Array>;
}

/** As for `atlas locks train`, and with the same defaults. */
export interface MachineOptions extends NetworkOptions {
  /** The paper's face unless given. */
  hierarchy?: Hierarchy;
  /** A pretrained network of 88 MB in place of the small encoder. It needs ONNX Runtime. */
  embedder?: "dinov2";
  seed?: number;
  /** Pixels along a parse: 32, or 96 with an embedder. */
  side?: number;
  /** Of training: 2,400, or 80 with an embedder. */
  steps?: number;
  /** Of agreement: 2, or 4 with an embedder. */
  rounds?: number;
  /** Small encoder only: steps from one with agreement to the next. 8 unless given. */
  agreeEvery?: number;
  /** Small encoder only: how many a pixel attends to in the end. 1 unless given. */
  neighbours?: number;
  /** Small encoder only: what a part adds to its whole. */
  vote?: "projection" | "whole";
  /** False for a machine that takes every picture to be upright. */
  quarterTurns?: boolean;
  /** False to learn the picture just as it is, and not also mirrored. */
  augment?: boolean;
  /** Small encoder only: also learns the picture noisy and partly covered. */
  spoil?: boolean;
}

export interface Progress {
  step: number;
  steps: number;
}

export interface Viewing {
  /** Degrees, anticlockwise. */
  rotate?: number;
  /** The deviation of Gaussian noise on colours from 0 to 1. */
  noise?: number;
  /** The side of a grey square in the middle, as a share of the picture's. */
  cover?: number;
  /** Of agreement, in place of the machine's own. */
  rounds?: number;
}

export interface Level {
  classes: { name: string; colour: [red: number, green: number, blue: number] }[];
  /** Each pixel's index among the classes, line by line. */
  map: Uint8Array;
}

export interface Branch {
  name: string;
  /** From 1 for the finest. */
  level: number;
  pixels: number;
  box: Box;
  parts: Branch[];
}

export interface Parse {
  side: number;
  /** What the machine saw: red, green and blue from 0 to 1 for each pixel. */
  seen: Float32Array;
  /** Finest first. */
  levels: Level[];
  tree: Branch[];
  /** For each level, a picture like `seen` in which like vectors have like colours. None with an embedder. */
  islands: Float32Array[];
  /** For each pair of levels: how far the parts are from what their wholes expect. */
  disagreement: number[];
}

/** Fractions, finest level first. */
export interface Scores {
  accuracy: number[];
  miou: number[];
}

export interface Report extends Scores {
  controls: { majority: Scores; copy: Scores; noAgreement: Scores };
  pictures: number;
  /** The share of pixels at which the levels agreed on a path before the best one was taken. */
  validPaths: number;
  disagreement: number[];
  misalignment: number[];
}

/** The first layer between two levels, as square matrices. Aligned, the product is the identity. */
export interface Alignment {
  up: Float32Array;
  down: Float32Array;
  product: Float32Array;
  misalignment: number;
}
