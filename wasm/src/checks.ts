// Checks of JavaScript types. Whether the values make sense is for the core to say.
import type { Label } from "./types.js";

/** The core returns its errors, and they are thrown here. */
export function unwrap<T>(result: T | Error): T {
  if (result instanceof Error) throw result;
  return result;
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "object" && value !== null) return value.constructor?.name ?? "an object";
  return String(value);
}

export function refuse(name: string, expected: string, value: unknown): never {
  throw new TypeError(`${name} must be ${expected}, not ${describe(value)}`);
}

// By its tag, since an array from another frame has another constructor.
export function arrayKind(value: unknown): string | undefined {
  return ArrayBuffer.isView(value) ? (value as Uint8Array)[Symbol.toStringTag] : "";
}

export function checkFloats(name: string, value: unknown): Float32Array {
  const fits = arrayKind(value) === "Float32Array";
  return fits ? (value as Float32Array) : refuse(name, "a Float32Array", value);
}

export function checkBytes(name: string, value: unknown): Uint8Array {
  const fits = ["Uint8Array", "Uint8ClampedArray"].includes(arrayKind(value) ?? "");
  return fits ? (value as Uint8Array) : refuse(name, "a Uint8Array or Uint8ClampedArray", value);
}

// By its tag too: under Jest, even Node's own buffers have another constructor.
export const isBuffer = (value: unknown): value is ArrayBuffer =>
  Object.prototype.toString.call(value) === "[object ArrayBuffer]";

export function checkWhole(name: string, value: unknown, least = 0, most = 2 ** 32 - 1): number {
  const fits =
    typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
  return fits ? value : refuse(name, `a whole number from ${least} to ${most}`, value);
}

export const checkSeed = (seed: number) => checkWhole("seed", seed, 0, Number.MAX_SAFE_INTEGER);

export const checkNumber = (name: string, value: number) =>
  Number.isFinite(value) ? value : refuse(name, "a finite number", value);

export function checkOneOf<T>(name: string, value: unknown, choices: readonly T[]): T {
  const found = choices.find((choice) => choice === value);
  return found ?? refuse(name, choices.map(describe).join(" or "), value);
}

export const checkFlag = (name: string, value: unknown) => checkOneOf(name, value, [true, false]);

export const checkText = (name: string, value: unknown) =>
  typeof value === "string" ? value : refuse(name, "text", value);

/** A misspelt option would otherwise be ignored without a word. */
export function checkOptions(options: unknown, names: readonly string[]): void {
  if (typeof options !== "object" || options === null) refuse("options", "an object", options);
  const stranger = Object.keys(options).find((name) => !names.includes(name));
  if (stranger !== undefined) {
    throw new TypeError(`there is no option "${stranger}": expected ${names.join(", ")}`);
  }
}

const loneSurrogate = /\p{Surrogate}/u;

export function labelText(label: Label, name = "a label"): string {
  if (typeof label === "number" && Number.isFinite(label)) return String(label);
  if (typeof label === "string" && !loneSurrogate.test(label)) return label;
  if (label === undefined || label === null) throw new TypeError(`${name} is missing`);
  return refuse(name, "text or a finite number", label);
}

export function labelTexts(labels: ArrayLike<Label>): string[] {
  if (!Array.isArray(labels) && !ArrayBuffer.isView(labels)) refuse("labels", "an array", labels);
  return Array.from(labels as ArrayLike<Label>, (label, row) => labelText(label, `label ${row}`));
}
