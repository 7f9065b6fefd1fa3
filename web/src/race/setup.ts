// An experiment's settings, and the address that carries them.
import type { Preset } from "atlas-neuron";
import { type DataName, SHARDS } from "../data/shard-layout";
import { WORLD_COLOURS } from "../ui/world-colours";
import { batchesOf, extend, lengthOf, type Plan } from "./plan";

export interface Setup {
  stream: "permuted" | "rotated" | "split" | "swapped";
  data: DataName;
  preset: Preset;
  /** 0 stands for the preset's own size, here and in `directions`. */
  landmarks: number;
  directions: number;
  buffer: number;
  seed: number;
  /** The two classes whose labels change places in the stream `swapped`. */
  swap: number;
  with: number;
}

/** All that an address says of the race. */
export interface Experiment {
  setup: Setup;
  plan: Plan;
  /** A number of batches within the plan. */
  pauseAfter?: number;
}

/** The first of each is the default. */
export const CHOICES: { [Key in keyof Setup]: [Setup[Key], ...Setup[Key][]] } = {
  stream: ["permuted", "rotated", "split", "swapped"],
  data: HAS_FASHION ? ["mnist", "fashion"] : ["mnist"],
  preset: ["plus", "paper"],
  landmarks: [0, 8, 32, 128, 512],
  directions: [0, 2, 4, 8, 16, 32],
  buffer: [500, 200, 5120],
  seed: [0, 1, 2, 3, 4],
  swap: [3, 0, 1, 2, 4, 5, 6, 7, 8, 9],
  with: [7, 0, 1, 2, 3, 4, 5, 6, 8, 9],
};

/** The sizes that follow from a set-up. */
export function limitsOf({ stream, preset }: Setup) {
  if (stream === "swapped") {
    // Small, slow batches, or the neuron would have followed before anyone could see it.
    const batchSize = 32;
    const batchesPerWorld = (SHARDS.count * SHARDS.images) / batchSize / 2;
    return { batchSize, imagesPerSecond: 400, worlds: 2, batchesPerVisit: 40, batchesPerWorld };
  }
  // `plus` decides once in 256 examples, so with these sizes every batch is one decision.
  const batchSize = preset === "plus" ? 256 : 128;
  const split = stream === "split";
  return {
    batchSize,
    // Playback is slowed to this pace, or it would be too fast to watch.
    imagesPerSecond: 2500,
    worlds: split ? 5 : WORLD_COLOURS,
    // A network forgets by the number of shuffles and not by their length, so those are short.
    batchesPerVisit: (split ? 2560 : stream === "permuted" ? 3072 : 6144) / batchSize,
    // Each image is seen once, so a world comes to an end.
    batchesPerWorld: (split ? 10_240 : SHARDS.count * SHARDS.images) / batchSize,
  };
}

export function defaultPlan(setup: Setup): Plan {
  const { batchesPerVisit: batches, worlds } = limitsOf(setup);
  // A network forgets shuffles more slowly than turns, so it takes more of them to show.
  const length = setup.stream === "permuted" ? 8 : Math.min(worlds, 5);
  return Array.from({ length }, (_, world) => ({ world, batches }));
}

const planText = (plan: Plan) => plan.map((it) => `${it.world + 1}x${it.batches}`).join("-");

/** A visitor's own plan under other settings: the same images of each world, as far as they fit. */
export function carryOver(plan: Plan, from: Setup, to: Setup): Plan {
  const unchanged = planText(plan) === planText(defaultPlan(from));
  const swapsChange = (from.stream === "swapped") !== (to.stream === "swapped");
  if (unchanged || swapsChange) return defaultPlan(to);
  const { batchSize, worlds, batchesPerWorld } = limitsOf(to);
  return plan.reduce<Plan>((kept, visit) => {
    const wanted = Math.ceil((visit.batches * limitsOf(from).batchSize) / batchSize);
    const batches = Math.min(wanted, batchesPerWorld - batchesOf(kept, visit.world));
    return visit.world < worlds && batches > 0 ? extend(kept, { ...visit, batches }) : kept;
  }, []);
}

function readPlan(text: string, setup: Setup): Plan | undefined {
  if (!/^\d+x[1-9]\d*(-\d+x[1-9]\d*)*$/.test(text)) return undefined;
  const plan = text.split("-").map((visit) => {
    const [world = 0, batches = 0] = visit.split("x").map(Number);
    return { world: world - 1, batches };
  });
  const limits = limitsOf(setup);
  const worlds = [...new Set(plan.map(({ world }) => world))];
  const fits = (world: number, order: number) =>
    world === order && world < limits.worlds && batchesOf(plan, world) <= limits.batchesPerWorld;
  return worlds.every(fits) ? plan : undefined;
}

const isWithin = (plan: Plan, batches = 0) =>
  Number.isInteger(batches) && batches > 0 && batches < lengthOf(plan);

/** Whatever the query lacks, or gets wrong, takes its default. */
export function readQuery(query: string): Experiment {
  const given = new URLSearchParams(query);
  const pick = <Key extends keyof Setup>(key: Key): Setup[Key] =>
    CHOICES[key].find((choice) => String(choice) === given.get(key)) ?? CHOICES[key][0];
  const setup = {
    stream: pick("stream"),
    data: pick("data"),
    preset: pick("preset"),
    landmarks: pick("landmarks"),
    directions: pick("directions"),
    buffer: pick("buffer"),
    seed: pick("seed"),
    swap: pick("swap"),
    with: pick("with"),
  };
  if (setup.swap === setup.with) [setup.swap, setup.with] = [CHOICES.swap[0], CHOICES.with[0]];
  const plan = readPlan(given.get("plan") ?? "", setup) ?? defaultPlan(setup);
  const pause = Number(given.get("pause"));
  return { setup, plan, pauseAfter: isWithin(plan, pause) ? pause : undefined };
}

/** Names only what differs from the defaults. */
export function writeQuery({ setup, plan, pauseAfter }: Experiment): string {
  const query = new URLSearchParams();
  for (const key of Object.keys(CHOICES) as (keyof Setup)[]) {
    if (setup[key] !== CHOICES[key][0]) query.set(key, String(setup[key]));
  }
  if (planText(plan) !== planText(defaultPlan(setup))) query.set("plan", planText(plan));
  if (isWithin(plan, pauseAfter)) query.set("pause", String(pauseAfter));
  return query.toString();
}
