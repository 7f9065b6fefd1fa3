export const count = (value: number) => Math.round(value).toLocaleString("en");

export const percent = (fraction: number, digits = 0) => `${(100 * fraction).toFixed(digits)}%`;

/** With a decimal only where it has one. */
export const percentTick = (fraction: number) => `${Number((100 * fraction).toFixed(1))}%`;

export const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

export const plural = (value: number, noun: string) =>
  `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** Short enough for an axis: 89.6K, 9.22M. */
export const brief = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
}).format;

export const withMinus = (value: number, digits = 1) => value.toFixed(digits).replace("-", "−");

export const withSign = (value: number, digits = 1) =>
  (value > 0 ? "+" : "") + withMinus(value, digits);
