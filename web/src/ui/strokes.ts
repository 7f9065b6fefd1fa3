import type { Stroke } from "atlas-neuron";

/** As an SVG path. The line to its own first point makes a stroke of one point show as a dot. */
export const pathOf = (strokes: Stroke[]) =>
  strokes.map((stroke) => `M${stroke[0]}L${stroke.join(" ")}`).join("");
