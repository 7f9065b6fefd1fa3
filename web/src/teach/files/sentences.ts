// A text file as sentences, one for each of its rows.
import { count, megabytes } from "../../ui/format";
import { LONGEST_NAME, LONGEST_SENTENCE, MOST_ROWS, tidy } from "../project/project";
import { encoded, listSheet, type Sheet } from "./sheet";
import {
  DELIMITERS,
  type Delimiter,
  guessLayout,
  isPlain,
  type Layout,
  layoutWith,
  rowsOf,
} from "./table";

const MOST_BYTES = 20e6;
const PREVIEW_ROWS = 11;
const PREVIEW_COLUMNS = 60;
const PREVIEW_LETTERS = 120;

export interface Sentence {
  /** Counted from 1, as a spreadsheet does. */
  row: number;
  text: string;
  label?: string;
  /** Why it cannot be used. */
  flaw?: string;
  /** Nothing at all stands in its row. */
  blank: boolean;
}

export interface Preview {
  path: string;
  guess: Delimiter;
  /** The first rows under each delimiter, and the best guess for that. */
  readings: Map<Delimiter, { layout: Layout; rows: string[][] }>;
}

/** Nothing if the visitor cancels. */
export type ChooseLayout = (preview: Preview) => Promise<Layout | undefined>;

/** It has a sentence for each row of the sheet. */
export interface TextFile {
  sheet: Sheet;
  sentences: Sentence[];
}

export const isTable = (path: string) => /\.[ct]sv$/i.test(path);
export const isText = (path: string) => isTable(path) || /\.txt$/i.test(path);

function flawOf(text: string, label = "") {
  if (text === "") return "it is empty";
  if (text.length > LONGEST_SENTENCE) return `it has over ${count(LONGEST_SENTENCE)} characters`;
  return label.length > LONGEST_NAME ? `its class has over ${LONGEST_NAME} characters` : undefined;
}

function checkLength({ length }: unknown[]) {
  if (length > MOST_ROWS) throw new Error(`it has over ${count(MOST_ROWS)} rows`);
}

function readLines(path: string, source: string): TextFile {
  const lines = source.split(/\r\n?|\n/, MOST_ROWS + 2);
  if (lines.at(-1) === "") lines.pop();
  checkLength(lines);
  return {
    sheet: { ...listSheet(path, "text"), rows: lines.map((line) => ({ raw: encoded([line]) })) },
    sentences: lines
      .map(tidy)
      .map((text, i) => ({ row: i + 1, text, flaw: flawOf(text), blank: text === "" })),
  };
}

function readTable(path: string, source: string, layout: Layout): TextFile {
  const start = layout.titles + Number(layout.header);
  const all = rowsOf(source, layout.delimiter, start + MOST_ROWS + 1);
  const [header, body] = [layout.header ? all[layout.titles] : undefined, all.slice(start)];
  checkLength(body);
  const widths = body.filter(({ raw }) => raw).map(({ cells }) => cells.length);
  const usual = header?.cells.length ?? widths.toSorted((a, b) => a - b)[(widths.length - 1) >> 1];
  const widest = Math.max(usual ?? 1, ...widths);
  const delimiter = layout.delimiter || ",";
  const padded = ({ raw, cells }: (typeof all)[number]) =>
    layout.delimiter || /^".*"$/s.test(raw)
      ? raw + delimiter.repeat(widest - cells.length)
      : encoded([raw]);
  const sentences = body.map(({ cells }, i): Sentence => {
    const [text = "", label] = [cells[layout.text], cells[layout.label] || undefined];
    const flaw = cells.slice(usual).some(Boolean)
      ? `it has too many cells: a sentence with “${delimiter}” needs quotes`
      : flawOf(text, label);
    return { row: start + i + 1, text, label, flaw, blank: !cells.some(Boolean) };
  });
  const sheet = {
    name: path,
    delimiter,
    lineEnd: source.match(/\r\n?|\n/)?.[0] ?? "\r\n",
    titles: all.slice(0, layout.titles).map(({ raw }) => raw),
    header: header && padded(header),
    rows: body.map((row) => ({ raw: padded(row) })),
  };
  return { sheet, sentences };
}

function previewOf(path: string, source: string, guess: Delimiter): Preview {
  const reading = (delimiter: Delimiter) => ({
    layout: layoutWith(source, delimiter),
    rows: rowsOf(source, delimiter, PREVIEW_ROWS).map(({ cells }) =>
      cells.slice(0, PREVIEW_COLUMNS).map((cell) => cell.slice(0, PREVIEW_LETTERS)),
    ),
  });
  return { path, guess, readings: new Map(DELIMITERS.map((it) => [it, reading(it)])) };
}

async function textOf(file: Blob) {
  if (file.size > MOST_BYTES) throw new Error(`it is larger than ${megabytes(MOST_BYTES)}`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Excel's "Unicode text" starts with this mark.
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8: save it as “CSV UTF-8”, or as UTF-8 text");
  }
}

/** Nothing if the visitor cancels. */
export async function readText(path: string, file: Blob, choose: ChooseLayout) {
  if (!isText(path)) throw new Error("it is not a .txt or .csv file");
  const source = await textOf(file);
  if (!isTable(path) || source.trim() === "") return readLines(path, source);
  const guess = guessLayout(source);
  const layout = isPlain(source, guess)
    ? guess
    : await choose(previewOf(path, source, guess.delimiter));
  return layout && readTable(path, source, layout);
}
