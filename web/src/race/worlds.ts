// What the worlds of each stream are. The first always shows the images as they are.
import type { Setup } from "./setup";

const CLASS_NAMES = {
  mnist: [..."0123456789"],
  fashion: "T-shirt trouser pullover dress coat sandal shirt sneaker bag boot".split(" "),
};

export const className = ({ data }: Setup, label: number) => CLASS_NAMES[data][label] ?? "";

export const hasClass = ({ stream }: Setup, world: number, label: number) =>
  stream !== "split" || Math.floor(label / 2) === world;

/** Its neuron has the option `follow`. */
export const swapsLabels = ({ stream }: Setup) => stream === "swapped";

/** Only the swapped classes show whether a learner has followed. */
export const isTested = (setup: Setup, world: number, label: number) =>
  swapsLabels(setup) ? label === setup.swap || label === setup.with : hasClass(setup, world, label);

/** What the world calls a class. */
export function labelIn(setup: Setup, world: number, label: number) {
  if (!swapsLabels(setup) || world === 0) return label;
  return label === setup.swap ? setup.with : label === setup.with ? setup.swap : label;
}

export const isShuffled = ({ stream }: Setup, world: number) => stream === "permuted" && world > 0;

/** Steps of the golden section keep any number of worlds well apart. */
export const degreesOf = (world: number) => (world * 69) % 180;

export function describeWorld(setup: Setup, world: number): string {
  if (setup.stream === "split") {
    return `${className(setup, 2 * world)} and ${className(setup, 2 * world + 1)}`;
  }
  if (world === 0) return "as is";
  if (swapsLabels(setup)) {
    return `${className(setup, setup.swap)} and ${className(setup, setup.with)} swapped`;
  }
  return setup.stream === "rotated" ? `turned ${degreesOf(world)}°` : "shuffled";
}
