import createModule from "./atlas.js";
import { once } from "./once.js";

/** The neuron's WebAssembly module. */
export const loadCore = once(createModule);
