// The JavaScript types of what atlas-neuron/locks is given, in the shapes that its module takes.
import {
  checkBytes,
  checkFlag,
  checkNumber,
  checkOneOf,
  checkOptions,
  checkSeed,
  checkText,
  checkWhole,
  labelText,
  refuse,
} from "./checks.js";
import type { Box, Example, Hierarchy, MachineOptions, Viewing } from "./locks-types.js";
import type { Picture } from "./types.js";

const MOST_SIDE = 2 ** 28;

export function checkList<T>(name: string, list: readonly T[], length?: number): readonly T[] {
  const fits = Array.isArray(list) && (length ?? list.length) === list.length;
  return fits
    ? Array.from(list)
    : refuse(name, length ? `an array of ${length}` : "an array", list);
}

function checkObject<T>(name: string, value: T | undefined): T {
  const fits = typeof value === "object" && value !== null && !Array.isArray(value);
  return fits ? value : refuse(name, "an object", value);
}

const optional = <T, Result>(value: T | undefined, check: (value: T) => Result) =>
  value === undefined ? undefined : check(value);

const sizeOf = ({ width, height }: { width: number; height: number }) => ({
  width: checkWhole("width", width, 0, MOST_SIDE),
  height: checkWhole("height", height, 0, MOST_SIDE),
});

export const checkPicture = (picture: Picture) => ({
  ...sizeOf(checkObject("the picture", picture)),
  data: checkBytes("data", picture.data),
});

export const checkCrop = (crop?: Box) =>
  optional(crop, (box) =>
    checkList("crop", box, 4).map((at) => checkWhole("a number of the crop", at, 0, MOST_SIDE)),
  );

export function checkExample(example: Example) {
  const { picture, segmentation, crop } = checkObject("an example", example);
  const { ids } = checkObject("the segmentation", segmentation);
  return {
    picture: checkPicture(picture),
    segmentation: {
      ...sizeOf(segmentation),
      ids: ids instanceof Uint16Array ? ids : checkBytes("ids", ids),
    },
    crop: checkCrop(crop),
  };
}

function checkHierarchy(hierarchy: Hierarchy) {
  checkOptions(hierarchy, ["levels", "ignore", "mirror", "background", "recolour"]);
  const { levels, ignore = [], mirror = [], background = [], recolour = [] } = hierarchy;
  checkList("levels", levels);
  const [finest, ...wholes] = levels;
  const ids = (name: string, list: readonly number[]) =>
    checkList(name, list).map((id) => checkWhole("an id", id, 0, 65535));
  const names = (name: string, list: readonly string[]) =>
    checkList(name, list).map((each) => labelText(each, "the name of a class"));
  const entries = <T>(level: Record<string, T>, members: (name: string, list: T) => unknown) =>
    Object.entries(checkObject("a level", level)).map(([name, list]) => [
      name,
      members(name, list),
    ]);
  return {
    finest: entries(finest, ids),
    wholes: wholes.map((level) => entries(level, names)),
    ignore: ids("ignore", ignore),
    mirror: checkList("mirror", mirror).map((twins) =>
      names("twins", checkList("twins", twins, 2)),
    ),
    background: names("background", background),
    recolour: names("recolour", recolour),
  };
}

export function checkMachineOptions(options: MachineOptions) {
  const counts = ["side", "steps", "rounds", "agreeEvery", "neighbours"] as const;
  const flags = ["quarterTurns", "augment", "spoil"] as const;
  checkOptions(options, [
    "hierarchy",
    "embedder",
    "onProgress",
    "cache",
    "seed",
    "vote",
    ...counts,
    ...flags,
  ]);
  const { hierarchy, embedder = "", seed = 0, vote = "projection" } = options;
  return {
    ...Object.fromEntries(
      counts.map((name) => [name, optional(options[name], (value) => checkWhole(name, value))]),
    ),
    ...Object.fromEntries(
      flags.map((name) => [name, optional(options[name], (value) => checkFlag(name, value))]),
    ),
    hierarchy: optional(hierarchy, checkHierarchy),
    embedder: checkText("embedder", embedder),
    seed: checkSeed(seed),
    wholeVote: checkOneOf("vote", vote, ["projection", "whole"]) === "whole",
  };
}

export function checkViewing(viewing: Viewing, ...others: string[]) {
  checkOptions(viewing, ["rotate", "noise", "cover", "rounds", ...others]);
  const { rotate = 0, noise = 0, cover = 0, rounds } = viewing;
  return {
    rotate: checkNumber("rotate", rotate),
    noise: checkNumber("noise", noise),
    cover: checkNumber("cover", cover),
    rounds: optional(rounds, (value) => checkWhole("rounds", value)),
  };
}
