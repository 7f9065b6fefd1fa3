// Generated tables in a page of the docs, each between <!-- table: NAME --> and <!-- end -->.

/** The first line is the header. */
export function markdownTable(lines: string[][]): string {
  const text = lines.map((line) => `| ${line.join(" | ")} |`);
  const rule = `|---|${"--:|".repeat((lines[0]?.length ?? 1) - 1)}`;
  return text.toSpliced(1, 0, rule).join("\n");
}

export function withMarkedTables(page: string, tables: Map<string, string>): string {
  return page.replace(/<!-- table: (\S+) -->.*?<!-- end -->/gs, (_, name: string) => {
    const table = tables.get(name);
    if (!table) throw new Error(`the docs ask for a table '${name}', which does not exist`);
    return `<!-- table: ${name} -->\n${table}\n<!-- end -->`;
  });
}
