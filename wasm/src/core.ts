import createModule from "./atlas.js";
import { moduleLoader } from "./module.js";

/** The neuron's WebAssembly module. */
export const loadCore = moduleLoader(
  createModule,
  "atlas.wasm",
  () => new URL("./atlas.wasm", import.meta.url),
);
