// Generated tables in a page of the docs, each between <!-- table: NAME --> and <!-- end -->.

/** The first line is the header. */
export function markdownTable(lines: string[][]): string {
  const text = lines.map((line) => `| ${line.join(" | ")} |`);
  const rule = `|---|${"--:|".repeat((lines[0]?.length ?? 1) - 1)}`;
  return text.toSpliced(1, 0, rule).join("\n");
}

/** The same with padded columns, as Biome lays out the pages that it formats. */
export function paddedTable([header = [], ...body]: string[][]): string {
  const widths = header.map((title, i) =>
    Math.max(3, title.length, ...body.map((line) => line[i]?.length ?? 0)),
  );
  const rule = widths.map((width, i) => (i === 0 ? "-" : ":").padStart(width, "-"));
  const pad = (text: string, i: number) => text[i === 0 ? "padEnd" : "padStart"](widths[i] ?? 0);
  return [header, rule, ...body].map((line) => `| ${line.map(pad).join(" | ")} |`).join("\n");
}

export function withMarkedTables(page: string, tables: Map<string, string>): string {
  return page.replace(/<!-- table: (\S+) -->.*?<!-- end -->/gs, (_, name: string) => {
    const table = tables.get(name);
    if (!table) throw new Error(`the docs ask for a table '${name}', which does not exist`);
    return `<!-- table: ${name} -->\n${table}\n<!-- end -->`;
  });
}

/** The cells of a marked table, without their bold type. */
export function cellsOf(page: string, name: string): string[][] {
  const [table = ""] = page.match(new RegExp(`<!-- table: ${name} -->.*?<!-- end -->`, "s")) ?? [];
  const lines = table.replaceAll("**", "").match(/^\|.*\w.*\|$/gm) ?? [];
  return lines.map((line) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}
