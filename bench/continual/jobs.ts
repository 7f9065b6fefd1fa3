// The rows that tables are made of, and how many seeds each needs.
import type { Table } from "./cells.ts";
import type { Row } from "./rows.ts";

export interface Job {
  row: Row;
  seeds: number;
}

export const jobsOf = ({ lines, seeds }: Table): Job[] =>
  lines
    .flat()
    .flatMap((cell) => (typeof cell === "string" ? [] : cell.rows))
    .map((row) => ({ row, seeds }));

/** Each row once, with the most seeds that any table wants of it. */
export function distinct(jobs: Job[]): Job[] {
  const byRow = new Map<string, Job>();
  for (const job of jobs) {
    if (job.seeds > (byRow.get(job.row.id)?.seeds ?? 0)) byRow.set(job.row.id, job);
  }
  return [...byRow.values()];
}
