// The visitor's own rows, kept so that they can be given back with answers beside them.
import Papa from "papaparse";
import type { Id } from "../project/project";
import { NONE, type Reply } from "./replies";

export interface SheetRow {
  /** As it stands in the file, with empty cells up to the widest row. */
  raw: string;
  /** Its example. */
  item?: Id;
  /** Why it has none. */
  flaw?: string;
}

/** A file of text, or a list of pictures. */
export interface Sheet {
  name: string;
  delimiter: string;
  lineEnd: string;
  titles: string[];
  header?: string;
  rows: SheetRow[];
}

const ANSWER_COLUMNS = ["answer", "closest class", "probability", "note"];
const NOT_REACHED = "the job was stopped before this row";

/** The escaping keeps a spreadsheet from running formulas. */
export const encoded = (cells: string[], delimiter = ",") =>
  Papa.unparse([cells], { delimiter, escapeFormulae: /^[=+\-@\t\r]/ });

export const listSheet = (name: string, header: string): Sheet => ({
  name,
  delimiter: ",",
  lineEnd: "\r\n",
  titles: [],
  header,
  rows: [],
});

/** Every row in its place, with the reply to its example or the reason that it has none. */
export function answeredSheet(sheet: Sheet, replies: Map<Id, Reply>): string {
  const { delimiter, lineEnd, titles, header, rows } = sheet;
  const beside = (raw: string, cells: string[]) => raw + delimiter + encoded(cells, delimiter);
  const lines = rows.map(({ raw, item, flaw = NOT_REACHED }) => {
    const reply = (item !== undefined && replies.get(item)) || { note: flaw };
    const { closest = "", familiar = true, probability, note = "" }: Reply = reply;
    return beside(raw, [familiar ? closest : NONE, closest, probability?.toFixed(4) ?? "", note]);
  });
  const top = header === undefined ? titles : [...titles, beside(header, ANSWER_COLUMNS)];
  // The mark at the start makes Excel read UTF-8.
  return `\uFEFF${[...top, ...lines].join(lineEnd)}${lineEnd}`;
}
