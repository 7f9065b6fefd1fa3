// Rows in the shapes that other libraries return them, as the floats that the core takes.
import { arrayKind, refuse } from "./checks.js";
import type { Numbers, Rows, Tensor } from "./types.js";

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || Boolean(arrayKind(value)?.endsWith("Array"));

export const isTensor = (value: unknown): value is Tensor =>
  typeof value === "object" && value !== null && "dims" in value && "data" in value;

export function floatsOf(name: string, numbers: Numbers): Float32Array {
  if (arrayKind(numbers) === "Float32Array") return numbers as Float32Array;
  if (!isList(numbers)) refuse(name, "an array of numbers, such as a Float32Array", numbers);
  return Float32Array.from(numbers as ArrayLike<unknown>, (value, i) =>
    typeof value === "number" || typeof value === "bigint"
      ? Number(value)
      : refuse(`${name}[${i}]`, "a number", value),
  );
}

function tensorRows(name: string, { data, dims, type }: Tensor, inputSize: number): Float32Array {
  if (type === "float16" && arrayKind(data) === "Uint16Array") {
    throw new TypeError(`${name} holds the bits of 16-bit floats: ask the model for float32`);
  }
  const rowSize = dims.slice(1).reduce((size, extent) => size * extent, 1);
  if (dims.length > 1 && rowSize !== inputSize && data.length !== inputSize) {
    // Most likely a row for each token, which would pass for many rows.
    throw new TypeError(
      `${name} has the shape ${dims.join("×")}, but a row is ${inputSize} numbers`,
    );
  }
  return floatsOf(name, data);
}

/** Whole rows, one after the other. A `Float32Array` is not copied. */
export function flatRows(name: string, rows: Rows, inputSize: number): Float32Array {
  if (isTensor(rows)) return tensorRows(name, rows, inputSize);
  if (!Array.isArray(rows) || !(isList(rows[0]) || isTensor(rows[0]))) {
    return floatsOf(name, rows as Numbers);
  }
  const flat = new Float32Array(rows.length * inputSize);
  for (const [i, row] of rows.entries()) {
    const own = `${name}[${i}]`;
    const floats = isTensor(row) ? tensorRows(own, row, inputSize) : floatsOf(own, row);
    if (floats.length !== inputSize) {
      throw new TypeError(
        `${own} has ${floats.length} numbers, but this neuron takes ${inputSize}`,
      );
    }
    flat.set(floats, i * inputSize);
  }
  return flat;
}
