export { digitFromStrokes } from "./digit.js";
export { Neuron } from "./neuron.js";
export type * from "./types.js";
export { variations } from "./variations.js";
