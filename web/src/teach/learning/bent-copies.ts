import { variations } from "atlas-neuron";

/**
 * How often each copy is bent. Copies that are bent once lie far closer to their drawing than a new
 * drawing does, and the neuron cannot tell from them how far off a scribble is.
 */
const BENDS = [1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3];
const SEEDS_A_COPY = 4;
const SEEDS_A_DRAWING = 100;

/** What is learned with a drawing. `place` is its place in its class. */
export function bentCopies(drawing: Float32Array, place: number) {
  return Promise.all(
    BENDS.map(async (bends, i) => {
      let copy = drawing;
      for (let bend = 0; bend < bends; bend++) {
        const seed = SEEDS_A_DRAWING * place + SEEDS_A_COPY * i + bend;
        [copy = drawing] = await variations(copy, 1, seed);
      }
      return copy;
    }),
  );
}
