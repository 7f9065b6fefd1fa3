/** A number between two others, the same on every run. */
export type Between = (low: number, high: number) => number;

export function seeded(seed: number): Between {
  let state = seed;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  next(); // The first number from a small seed is tiny.
  return (low, high) => low + (high - low) * next();
}
