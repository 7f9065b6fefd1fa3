import { articleTables } from "./article.ts";
import { photographTables } from "./photographs.ts";
import { plusTables } from "./plus.ts";

export const tables = [...articleTables, ...plusTables, ...photographTables];
