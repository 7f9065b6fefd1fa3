import { variations } from "atlas-neuron";

/** Bent copies that are learned with each drawing. */
const VARIATIONS = 15;

/** Each drawing, followed by its bent copies. Seeds count up from `firstSeed`. */
export async function withVariations(drawings: Float32Array[], firstSeed = 0) {
  const vary = async (drawing: Float32Array, i: number) => [
    drawing,
    ...(await variations(drawing, VARIATIONS, firstSeed + i)),
  ];
  return Promise.all(drawings.map(vary));
}
