// The module that prepares texts, pictures and sounds for a network. It is loaded on demand.
import createModule from "./embedders.js";
import { moduleLoader } from "./module.js";

export const loadPreparing = moduleLoader(
  createModule,
  "embedders.wasm",
  () => new URL("./embedders.wasm", import.meta.url),
);
