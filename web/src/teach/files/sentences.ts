import Papa from "papaparse";
import { count, megabytes } from "../../ui/format";
import { MOST_EXAMPLES, tidy } from "../project/project";
import { checked, type Sentence, sentencesInLines } from "./lines";

const MOST_BYTES = 20e6;
/** A first line that tells Excel the delimiter. */
const EXCEL_HINT = /^sep=.\r?\n/;
const SENTENCE_COLUMN = /^(text|sentence|utterance|phrase|query|question|message|example)s?$/i;
const CLASS_COLUMN = /^(label|class|intent|category|topic|tag|target)s?$/i;

const MOST_TITLES = 5;

const namesBothColumns = (row: string[]) =>
  [SENTENCE_COLUMN, CLASS_COLUMN].every((name) => row.some((cell) => name.test(cell)));

/** Where the sentences and their classes are, and whether the first row is a header. */
function layoutOf(rows: string[][]): { text: number; label: number; header: boolean } {
  const first = rows[0] ?? [];
  const text = first.findIndex((cell) => SENTENCE_COLUMN.test(cell));
  const label = first.findIndex((cell) => CLASS_COLUMN.test(cell));
  if (text >= 0) return { text, label, header: true };
  if (first.length <= 1) return { text: 0, label: -1, header: false };
  if (first.length === 2) {
    // A label occurs in several rows, and a header only once.
    const column = (i: number) => rows.map((row) => row[i]);
    const [left = 0, right = 0] = [0, 1].map((i) => new Set(column(i)).size);
    const at = label >= 0 ? label : Number(right < left);
    const repeats = (cell?: string) => column(at).indexOf(cell) < column(at).lastIndexOf(cell);
    if (label < 0 && left !== right && repeats(first[at]))
      return { text: 1 - at, label: at, header: false };
    if (label >= 0 || (left !== right && [...new Set(column(at).slice(1))].every(repeats))) {
      return { text: 1 - at, label: at, header: true };
    }
  }
  throw new Error("its first row must name the columns: “text”, and “label” for the classes");
}

export function sentencesInTable(csv: string): Sentence[] {
  // The parser expects one kind of line end, and files that were joined may have two.
  const plain = csv.replace(EXCEL_HINT, "").replace(/\r\n?/g, "\n");
  const { data, errors } = Papa.parse<string[]>(plain, {
    delimitersToGuess: [",", ";", "\t"],
    skipEmptyLines: "greedy",
    preview: MOST_EXAMPLES + 2,
  });
  const broken = errors.find(({ type }) => type === "Quotes");
  if (broken) throw new Error(`row ${(broken.row ?? 0) + 1} has a quotation mark out of place`);
  if (data.length > MOST_EXAMPLES + 1) throw new Error(`it has over ${count(MOST_EXAMPLES)} rows`);
  const all = data.map((row) => row.map(tidy));
  // A spreadsheet may have a title above its header.
  const titles = Math.max(all.slice(0, MOST_TITLES + 1).findIndex(namesBothColumns), 0);
  const rows = all.slice(titles);
  const width = rows[0]?.length ?? 0;
  const wide = rows.findIndex((row) => row.slice(width).some((cell) => cell !== ""));
  if (wide >= 0) {
    throw new Error(
      `row ${titles + wide + 1} has more cells than those above it: a sentence with a comma needs quotes`,
    );
  }
  const { text, label, header } = layoutOf(rows);
  return checked(
    rows
      .slice(Number(header))
      .map((row) => ({ text: row[text] ?? "", label: row[label] || undefined })),
  );
}

export const isTable = (path: string) => /\.[ct]sv$/i.test(path);
export const isText = (path: string) => isTable(path) || /\.txt$/i.test(path);

export async function sentencesInFile(path: string, file: Blob): Promise<Sentence[]> {
  if (!isText(path)) throw new Error("it is not a .txt or .csv file");
  if (file.size > MOST_BYTES) throw new Error(`it is larger than ${megabytes(MOST_BYTES)}`);
  const bytes = await file.arrayBuffer();
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8: save it as “CSV UTF-8”, or as UTF-8 text");
  }
  return isTable(path) ? sentencesInTable(text) : sentencesInLines(text);
}

/** The mark at the start makes Excel read UTF-8, and the escaping keeps it from running formulas. */
export const tableOf = (rows: string[][]) =>
  `\uFEFF${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
