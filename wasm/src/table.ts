// A table's rows as the core takes them. What the cells mean is for the core to say.
import { refuse } from "./checks.js";
import { isList, isTensor } from "./rows.js";

/** `tableOf` in bindings.cpp reads it. */
export interface FlatTable {
  /** All empty if the columns go by position. */
  names: string[];
  /** Row by row, with NaN for a gap or a text. */
  numbers: Float64Array;
  texts: string[];
  /** Of each text among the numbers. */
  places: number[];
  /** The same for each key that its row lacks. */
  absent: number[];
}

const ABSENT = Symbol("absent");

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === "[object Object]" && !isTensor(value);

function flatten(name: string, names: string[], rows: ArrayLike<unknown>[]): FlatTable {
  const numbers = new Float64Array(rows.length * names.length).fill(Number.NaN);
  const table: FlatTable = { names, numbers, texts: [], places: [], absent: [] };
  for (const [i, row] of rows.entries()) {
    if (!isList(row)) refuse(`${name}[${i}]`, "an array, as the first row is", row);
    if (row.length !== names.length) {
      throw new TypeError(`${name}[${i}] has ${row.length} cells, expected ${names.length}`);
    }
    for (const [col, key] of names.entries()) {
      const [cell, place] = [row[col], i * names.length + col];
      if (typeof cell === "number") {
        numbers[place] = cell;
      } else if (cell === ABSENT) {
        table.absent.push(place);
      } else if (/^(string|boolean|bigint)$/.test(typeof cell) || cell instanceof Date) {
        table.texts.push(cell instanceof Date ? (cell.toJSON() ?? "") : String(cell));
        table.places.push(place);
      } else if (cell !== null && cell !== undefined) {
        refuse(
          `${name}[${i}][${key ? JSON.stringify(key) : col}]`,
          "a number, a text or null",
          cell,
        );
      }
    }
  }
  return table;
}

/** Nothing if the rows are plain numbers, one after the other or in tensors. */
export function flatTable(name: string, given: unknown): FlatTable | undefined {
  const oneRow =
    isRecord(given) ||
    (Array.isArray(given) &&
      given.some((cell) => cell === null || /^(string|boolean)$/.test(typeof cell)) &&
      !isList(given[0]) &&
      !isRecord(given[0]));
  const rows = oneRow ? [given] : given;
  if (!Array.isArray(rows)) return undefined;
  if (isList(rows[0])) return flatten(name, Array(rows[0].length).fill(""), rows);
  if (!isRecord(rows[0])) return undefined;

  const keys = new Set<string>();
  for (const [i, row] of rows.entries()) {
    if (!isRecord(row)) refuse(`${name}[${i}]`, "an object, as the first row is", row);
    for (const key of Object.keys(row)) keys.add(key);
  }
  if (keys.size === 0) throw new TypeError(`${name} has no columns`);
  const names = [...keys];
  const cells = rows.map((row) =>
    names.map((key) => (Object.hasOwn(row, key) ? row[key] : ABSENT)),
  );
  return flatten(name, names, cells);
}

export function checkNames(name: string, value: unknown = []): string[] {
  const fits = Array.isArray(value) && value.every((each) => typeof each === "string");
  return fits ? value : refuse(name, "an array of column names", value);
}
