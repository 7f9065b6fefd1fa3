import type { Level } from "atlas-neuron/locks";

export const LEVELS = [1, 2, 3, 4, 5];

export const swatchOf = ({ colour }: Level["classes"][number]) => ({
  background: `rgb(${colour.join(" ")})`,
});
