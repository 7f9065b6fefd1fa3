import { articleTables } from "./article.ts";
import { distinct, jobsOf } from "./jobs.ts";
import { photographTables } from "./photographs.ts";
import { plusTables } from "./plus.ts";

export const tables = [...articleTables, ...plusTables, ...photographTables];

/** The README and the page show a row with the seeds of its fullest table, however many are saved. */
export const allRows = distinct(tables.flatMap(jobsOf));
