/**
 * The neuron, and what prepares its input.
 *
 * @module atlas-neuron
 */
export { digitFromStrokes } from "./digit.js";
export { Embedder } from "./embedder.js";
export { locateFiles } from "./files.js";
export type { ItemNeuron, Items } from "./item-neuron.js";
export { Listener } from "./listener.js";
export { Neuron } from "./neuron.js";
export { digitFromImage, rowFromImage } from "./picture.js";
export { readSound, soundLevel, spectrogram, splitSound } from "./sound.js";
export type * from "./types.js";
export { variations } from "./variations.js";
