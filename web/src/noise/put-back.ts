/** A shuffled image with each pixel back where its world took it from. */
export function putBack(image: Float32Array, origins: Uint32Array): Float32Array {
  const restored = new Float32Array(image.length);
  origins.forEach((origin, pixel) => {
    restored[origin] = image[pixel] ?? 0;
  });
  return restored;
}
