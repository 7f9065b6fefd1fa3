/** Made once, since `toLocaleString` is slow in a long list. */
const WITH_COMMAS = new Intl.NumberFormat("en");

export const count = (value: number) => WITH_COMMAS.format(Math.round(value));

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

/** What rounds to zero has no sign. */
export const withMinus = (value: number, digits = 1) =>
  Number(value.toFixed(digits)).toFixed(digits).replace("-", "−");

export const withSign = (value: number, digits = 1) =>
  (value > 0 ? "+" : "") + withMinus(value, digits);

/** A name that the visitor gave, set apart from the sentence around it. */
export const quoted = (name: string) => `“${name}”`;

const MOST_NAMED = 10;

/** "a, b and c". A long list ends with how many more there are. */
export function inWords(items: string[]): string {
  const rest = items.length - MOST_NAMED;
  const named = rest > 0 ? [...items.slice(0, MOST_NAMED), `${count(rest)} more`] : items;
  return new Intl.ListFormat("en-GB").format(named);
}
