// Rewrites the tables of a page, each between <!-- table: NAME --> and <!-- end -->.
import type { Cell, Table } from "./cells.ts";
import type { Store } from "./store.ts";

function show(cell: Cell, seeds: number, store: Store): string {
  if (typeof cell === "string") return cell;
  const runs = cell.rows.map((row) => store.runs(row).slice(0, seeds));
  const done = Math.min(...runs.map((each) => each.length));
  if (done === 0) return "not run";
  return cell.show(...runs) + (done < seeds ? ` [${done} of ${seeds} seeds]` : "");
}

export function render({ name, seeds, lines }: Table, store: Store): string {
  const text = lines.map((line) => `| ${line.map((c) => show(c, seeds, store)).join(" | ")} |`);
  text.splice(1, 0, `|---|${"--:|".repeat((lines[0]?.length ?? 1) - 1)}`);
  const count = seeds === 1 ? "One seed" : `${seeds} seeds`;
  return `${text.join("\n")}\n\n${count}: \`scripts/reproduce ${name}\``;
}

export function withTables(page: string, tables: Table[], store: Store): string {
  return page.replace(/<!-- table: (\S+) -->.*?<!-- end -->/gs, (_, name: string) => {
    const table = tables.find((each) => each.name === name);
    if (!table) throw new Error(`the docs ask for a table '${name}', which does not exist`);
    return `<!-- table: ${name} -->\n${render(table, store)}\n<!-- end -->`;
  });
}
