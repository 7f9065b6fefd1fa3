export const isSame = (one: Float32Array, other: Float32Array) =>
  one.every((ink, pixel) => ink === other[pixel]);
