// Cuts a CSV or TSV into rows, and guesses which columns matter. Each row keeps its own text, so that
// the file can be given back as it came. A parser that gives only cells would not allow that.
import { tidy } from "../project/project";

/** In the order of preference. With the last, a row is one cell. */
export const DELIMITERS = ["\t", ";", "|", ",", ""] as const;
export type Delimiter = (typeof DELIMITERS)[number];

export interface TableRow {
  raw: string;
  cells: string[];
}

export interface Layout {
  delimiter: Delimiter;
  /** Rows above the header. */
  titles: number;
  header: boolean;
  text: number;
  /** -1 if no column names classes. */
  label: number;
}

/** A first line that tells Excel the delimiter. */
const EXCEL_HINT = /^sep=.$/;
const MOST_TITLES = 5;
const ROWS_TO_GUESS_FROM = 200;
const TEXT_WORDS = "text|sentence|utterance|phrase|query|question|message|example|body|description";
const LABEL_WORDS = "label|class|intent|category|topic|tag|target|department|team|queue";
const isNamed = (words: string, cell = "") => new RegExp(`^(${words})s?$`, "i").test(cell);
const mentions = (words: string, cell = "") => cell.split(/[\s_]/).some((it) => isNamed(words, it));

/** A quotation mark is a letter like any other, unless a pair of them encloses the whole cell. */
function cut(source: string, delimiter: Delimiter, most: number, spansLines: boolean): TableRow[] {
  const inside = spansLines ? '[^"]*' : `[^"\\r\\n${delimiter}]*`;
  const end = `[${delimiter}\\r\\n]`;
  const cell = new RegExp(
    `(?: *"(${inside}(?:""${inside})*)" *(?=${end}|$)|([^${delimiter}\\r\\n]*))(\\r\\n|${end}|$)`,
    "y",
  );
  const rows: TableRow[] = [];
  while (cell.lastIndex < source.length && rows.length < most) {
    const [start, cells] = [cell.lastIndex, [] as string[]];
    let after = "";
    do {
      const [, quoted, plain = "", next = ""] = cell.exec(source) as RegExpExecArray;
      cells.push(tidy(quoted?.replaceAll('""', '"') ?? plain));
      after = next;
    } while (after && after === delimiter);
    rows.push({ raw: source.slice(start, cell.lastIndex - after.length), cells });
  }
  return rows;
}

const filled = (cells: string[]) => cells.filter(Boolean);

export function rowsOf(source: string, delimiter: Delimiter, most: number): TableRow[] {
  if (delimiter === "\t") {
    // Most programs write a TSV without quoting, and then every line has all of its cells.
    const lines = cut(source, delimiter, most, false);
    const widths = new Set(lines.filter(({ raw }) => raw).map(({ cells }) => cells.length));
    if (widths.size === 1) return lines;
  }
  return cut(source, delimiter, most, true);
}

function commonest(values: number[]) {
  const times = (value: number) => values.filter((it) => it === value).length;
  return [...new Set(values)].sort((a, b) => times(b) - times(a) || b - a)[0] ?? 1;
}

const shareOf = <Item>(items: Item[], holds: (item: Item) => boolean) =>
  items.filter(holds).length / Math.max(items.length, 1);
const wordsIn = (cell = "") => cell.split(" ").filter((word) => /\p{L}/u.test(word)).length;
const isNumber = (cell: string) => /\d/.test(cell) && !/\p{L}{2}.*\s\p{L}|^\p{L}{4}/u.test(cell);
const columnOf = (rows: string[][], at: number) => filled(rows.map((row) => row[at] ?? ""));
const distinct = (cells: string[]) => new Set(cells.map((it) => it.toLowerCase())).size;
const repeats = (cells: string[]) => cells.length > 0 && distinct(cells) <= 0.75 * cells.length;

function columnsOf(body: string[][], width: number, names: string[] = []) {
  const all = Array.from({ length: width }, (_, at) => ({ at, cells: columnOf(body, at) }));
  const best = (score: (column: (typeof all)[number]) => number) =>
    all
      .map((column) => ({ at: column.at, score: score(column) }))
      .filter((it) => it.score > 0)
      .sort((a, b) => b.score - a.score || b.at - a.at)[0]?.at;
  // Messages are long and differ. Letters count, and not words, since some scripts have no spaces.
  const text =
    best(({ at, cells }) => {
      const letters = [...new Set(cells)].join("").replace(/\P{L}/gu, "").length;
      if (isNamed(TEXT_WORDS, names[at])) return 1e9 + letters;
      return isNamed(LABEL_WORDS, names[at])
        ? 0
        : letters * (mentions(TEXT_WORDS, names[at]) ? 3 : 1);
    }) ?? 0;
  const label = best(({ at, cells }) => {
    if (at === text) return 0;
    if (isNamed(LABEL_WORDS, names[at])) return isNamed("label", names[at]) ? 5 : 4;
    if (!repeats(cells)) return 0;
    if (mentions(LABEL_WORDS, names[at])) return 3;
    return distinct(cells) < 2 ? 0 : shareOf(cells, isNumber) <= 0.5 ? 2 : Number(width === 2);
  });
  return { text, label: label ?? -1 };
}

/** Short words that are unlike the cells below them. */
function looksLikeHeader(first: string[], body: string[][]) {
  if (first.some((cell) => wordsIn(cell) > 4 || isNumber(cell) || /[?!.]$/.test(cell)))
    return false;
  const below = first.map((cell, at) => ({ cell, cells: columnOf(body, at) }));
  if (below.some(({ cell, cells }) => cells.includes(cell))) return false;
  return below.some(
    ({ cell, cells }) =>
      mentions(TEXT_WORDS, cell) ||
      (first.length > 1 && (repeats(cells) || shareOf(cells, isNumber) > 0.9)),
  );
}

/** The best guess, given the delimiter. */
export function layoutWith(source: string, delimiter: Delimiter): Layout {
  const rows = rowsOf(source, delimiter, ROWS_TO_GUESS_FROM).map(({ cells }) => cells);
  const width = commonest(rows.filter((it) => filled(it).length > 0).map((it) => it.length));
  const top = rows.slice(0, MOST_TITLES + 1);
  const isFull = (row: string[]) => filled(row).length >= Math.min(width, 2);
  const named = top.findIndex(
    (row) => isFull(row) && row.some((cell) => isNamed(`${TEXT_WORDS}|label`, cell)),
  );
  const first = top.findIndex(isFull);
  const likely = first >= 0 && looksLikeHeader(rows[first] ?? [], rows.slice(first + 1));
  // Below the first full row, such a word may as well be the name of a class.
  const both = named >= 0 && rows[named]?.some((cell) => isNamed(LABEL_WORDS, cell));
  const at = named === first || both ? named : likely ? first : -1;
  const hinted = EXCEL_HINT.test(source.slice(0, 8).split(/\r?\n/)[0] ?? "");
  const titles = at < 0 ? Number(hinted) : at;
  const names = rows[at];
  const body = rows.slice(titles + Number(at >= 0));
  return { delimiter, titles, header: at >= 0, ...columnsOf(body, names?.length ?? width, names) };
}

export function guessLayout(source: string): Layout {
  const fits = DELIMITERS.filter(Boolean).map((delimiter) => {
    const layout = layoutWith(source, delimiter);
    const rows = rowsOf(source, delimiter, ROWS_TO_GUESS_FROM)
      .slice(layout.titles)
      .filter(({ raw }) => raw.trim());
    const widths = rows.map(({ cells }) => cells.length);
    const width = layout.header ? (widths[0] ?? 1) : commonest(widths);
    // A comma in a sentence has a space after it, and no class after that.
    const prose =
      !layout.header &&
      layout.label < 0 &&
      shareOf(rows, ({ raw }) => raw.split(`${delimiter} `).length >= width) > 0.5;
    const even = shareOf(widths, (it) => it === width);
    const headed = layout.header && width > 1;
    return { layout, fit: width < 2 || prose || widths[0] === 1 ? 0 : even + Number(headed) };
  });
  const [best] = fits.sort((a, b) => b.fit - a.fit);
  return best && best.fit >= 0.7 ? best.layout : layoutWith(source, "");
}

/** Whether the header leaves nothing to choose. */
export function isPlain(source: string, { delimiter, titles, header, text, label }: Layout) {
  const names = header ? (rowsOf(source, delimiter, titles + 1)[titles]?.cells ?? []) : [];
  const rest = names.filter((_, at) => at !== text);
  return (
    isNamed(TEXT_WORDS, names[text]) &&
    (rest.length === 0 || (rest.length === 1 && isNamed(LABEL_WORDS, names[label])))
  );
}
