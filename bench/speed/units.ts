// Figures as the tables show them, in three digits at most.
const shown = (value: number, unit: string, maximumSignificantDigits = 3) =>
  value.toLocaleString("en", { maximumSignificantDigits }) + unit;

export const times = (ratio: number) => shown(ratio, "×", 2);
export const microseconds = (seconds: number) => shown(1e6 * seconds, " µs");
export const megabytes = (bytes: number) => shown(bytes / 1e6, " MB");
export const inThousand = (share: number) => (1000 * share).toFixed(1);
