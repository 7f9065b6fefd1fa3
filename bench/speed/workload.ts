// benchmarks/workload.cpp, which measures one neuron of any size.
import { type Build, type Figures, type Preset, runNative, type Setup } from "./part.ts";

/** Enough images in each world to fill the landmarks of both presets. */
export const baseSize = { worlds: 1, images: 8000, classes: 10, inputs: 784 };
export type Size = typeof baseSize;

export function workload(
  build: Build,
  { mnist }: Setup,
  preset: Preset,
  size: Size,
  ...more: string[]
): Figures {
  const sizes = [size.worlds, size.images, size.classes, size.inputs];
  const figures = runNative<Figures>(
    build,
    "benchmarks/workload",
    mnist,
    preset,
    ...sizes,
    ...more,
  );
  if (figures.pages !== size.worlds) {
    throw new Error(`${preset} opened ${figures.pages} pages for ${size.worlds} worlds`);
  }
  return figures;
}
