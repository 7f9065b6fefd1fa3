// The tables of docs/results.md, as text.
import type { Cell, Table } from "./cells.ts";
import { markdownTable, withMarkedTables } from "../harness/markdown.ts";
import type { Store } from "./store.ts";

export function show(cell: Cell, seeds: number, store: Store): string {
  if (typeof cell === "string") return cell;
  const runs = cell.rows.map((row) => store.runs(row, seeds));
  const inEveryRow = (seed: number) => runs.every((each) => each.some((run) => run.seed === seed));
  const done = runs[0]?.filter((run) => inEveryRow(run.seed)).length ?? 0;
  if (done === 0) return "not run";
  return cell.show(...runs) + (done < seeds ? ` [${done} of ${seeds} seeds]` : "");
}

export function render({ name, seeds, lines }: Table, store: Store): string {
  const text = markdownTable(lines.map((line) => line.map((cell) => show(cell, seeds, store))));
  const count = seeds === 1 ? "One seed" : `${seeds} seeds`;
  return `${text}\n\n${count}: \`scripts/reproduce ${name}\``;
}

export const withTables = (page: string, tables: Table[], store: Store) =>
  withMarkedTables(page, new Map(tables.map((table) => [table.name, render(table, store)])));
