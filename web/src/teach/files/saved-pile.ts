// A pile in a saved project. Ids are made anew when it is opened, so each row names its example by a
// key: its sentence, or the name of its file.
import { causeOf } from "../../bridge/cause";
import { type Id, newId, type Pile } from "../project/project";
import type { SavedPile } from "./notes";
import type { Sheet, SheetRow } from "./sheet";

/** For the files that are in no class. It is hidden, so that no program takes it for a class. */
export const PILE_FOLDER = ".pile";

/** `source` is then the JSON itself. */
export type OpenedPile = Omit<Pile, "source"> & { source: string };

export function packPile({ name, source, twins }: OpenedPile, keys: Map<Id, string>): SavedPile {
  const twinOf = new Map(twins);
  const pack = ({ raw, item, flaw }: SheetRow) => {
    if (item === undefined) return { raw, flaw };
    const key = keys.get(twinOf.get(item) ?? item);
    return { raw, key, flaw: key === undefined ? "it was not stored" : undefined };
  };
  const sheets: Sheet[] = JSON.parse(source);
  return { name, sheets: sheets.map((sheet) => ({ ...sheet, rows: sheet.rows.map(pack) })) };
}

/** `read` gives the example of a key, and is asked once for each. */
export async function unpackPile(
  { name, sheets }: SavedPile,
  read: (key: string) => Promise<Id>,
): Promise<OpenedPile> {
  const [items, twins] = [new Map<string, Id>(), [] as [Id, Id][]];
  async function itemOf(key: string) {
    const twin = items.get(key);
    const item = twin === undefined ? await read(key) : newId();
    if (twin === undefined) items.set(key, item);
    else twins.push([item, twin]);
    return item;
  }
  const opened: Sheet[] = [];
  for (const sheet of sheets) {
    const rows: SheetRow[] = [];
    for (const { raw, key, flaw } of sheet.rows) {
      try {
        rows.push(key === undefined ? { raw, flaw } : { raw, item: await itemOf(key) });
      } catch (error) {
        rows.push({ raw, flaw: causeOf(error) });
      }
    }
    opened.push({ ...sheet, rows });
  }
  return { name, source: JSON.stringify(opened), items: [...items.values()], twins };
}
