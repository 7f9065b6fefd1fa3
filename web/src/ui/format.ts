export const count = (value: number) => Math.round(value).toLocaleString("en");

export const percent = (fraction: number, digits = 0) => `${(100 * fraction).toFixed(digits)}%`;

export const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

export const plural = (value: number, noun: string) =>
  `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
