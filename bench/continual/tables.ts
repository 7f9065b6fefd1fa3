import { articleTables } from "./article.ts";
import type { Table } from "./cells.ts";
import { distinct, jobsOf } from "./jobs.ts";
import { articleCifarTables, photographTables } from "./photographs.ts";
import { plusTables } from "./plus.ts";

export const tablesOfParts: Record<string, Table[]> = {
  article: articleTables,
  "article-cifar": articleCifarTables,
  plus: plusTables,
  photographs: photographTables,
};

export const tables = Object.values(tablesOfParts).flat();

/** The page shows a row with the seeds of its fullest table. */
export const allRows = distinct(tables.flatMap(jobsOf));
