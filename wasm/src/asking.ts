// The options of `review`, with their types checked.
import { checkOptions, checkWhole, labelText, refuse } from "./checks.js";
import { isList } from "./rows.js";
import { checkNames } from "./table.js";
import type { Label, PickOptions, ReviewOptions } from "./types.js";

function listOf<T>(name: string, list: unknown, check: (item: unknown, name: string) => T): T[] {
  if (list === undefined) return [];
  if (!isList(list)) refuse(name, "an array", list);
  return Array.from(list, (item, i) => check(item, `${name}[${i}]`));
}

const COLUMN_OPTIONS = ["ignoreColumns", "categoryColumns"];

/** As `reviewWith` in asking.hpp takes them. */
export function reviewOptions(options: ReviewOptions): object {
  checkOptions(options, ["groups", "confirmed", "untested", ...COLUMN_OPTIONS]);
  const place = (item: unknown, name: string) => checkWhole(name, item);
  const group = (item: unknown, name: string) => labelText((item ?? "") as Label, name);
  return {
    groups: listOf("groups", options.groups, group),
    confirmed: listOf("confirmed", options.confirmed, place),
    untested: listOf("untested", options.untested, place),
  };
}

export function checkPickOptions(options: PickOptions): void {
  checkOptions(options, COLUMN_OPTIONS);
}

/** A table's rows with the options for its columns, as a first lesson has them. */
export function withColumnOptions<Rows extends object>(rows: Rows, options: PickOptions): Rows {
  const { ignoreColumns, categoryColumns } = options;
  if (!("names" in rows)) {
    if (!ignoreColumns && !categoryColumns) return rows;
    throw new TypeError("the options for columns need a table's rows as objects");
  }
  return {
    ...rows,
    ignoreColumns: checkNames("ignoreColumns", ignoreColumns),
    categoryColumns: checkNames("categoryColumns", categoryColumns),
  };
}
