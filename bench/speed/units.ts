// Figures as the tables show them: three digits at most, and a dash for one not measured.
const shown = (value: number, unit: string) =>
  Number.isNaN(value) ? "–" : value.toLocaleString("en", { maximumSignificantDigits: 3 }) + unit;

export const plain = (value: number) => shown(value, "");
export const times = (ratio: number) => shown(ratio, "×");
export const seconds = (value: number) => shown(value, " s");
export const milliseconds = (value: number) => shown(1e3 * value, " ms");
export const microseconds = (value: number) => shown(1e6 * value, " µs");
export const megabytes = (bytes: number) => shown(bytes / 1e6, " MB");
export const inThousand = (share: number) => shown(Math.round(1e5 * share) / 100, "");
export const probability = (value: number) => shown(Math.round(1e4 * value) / 1e4, "");
export const percent = (share: number) => shown(100 * share, "%");
