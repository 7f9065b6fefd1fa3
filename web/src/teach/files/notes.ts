// What a saved project holds beside its folders. The folders decide what is in it: the notes only
// add what a folder cannot say, so a project can be edited as files.
import * as v from "valibot";
import { KINDS, LONGEST_NAME, LONGEST_SENTENCE } from "../project/project";

export const NOTES_FILE = "project.json";
export const ROWS_FILE = "embeddings.bin";
export const FORMAT = "atlas-neuron project";
export const VERSION = 2;

const name = v.pipe(v.string(), v.nonEmpty(), v.maxLength(LONGEST_NAME));
const place = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const coordinate = v.pipe(v.number(), v.minValue(0), v.maxValue(100));
const stroke = v.pipe(v.array(v.tuple([coordinate, coordinate])), v.nonEmpty());

const FileNote = v.object({
  /** Of the file as it was saved. The note does not apply to one that was edited since. */
  size: place,
  burst: place,
  name: v.optional(v.string()),
  strokes: v.optional(v.pipe(v.array(stroke), v.nonEmpty())),
  /** Its place in the file of rows. */
  row: v.optional(place),
});

/** Names an example: a sentence by its text, and any other by its file's name. */
const key = v.pipe(v.string(), v.nonEmpty(), v.maxLength(LONGEST_SENTENCE));

const SavedRow = v.object({ raw: v.string(), key: v.optional(key), flaw: v.optional(v.string()) });

/** The visitor's own files, as in sheet.ts. */
const SavedPile = v.object({
  name: v.string(),
  sheets: v.array(
    v.object({
      name: v.string(),
      delimiter: v.string(),
      lineEnd: v.string(),
      titles: v.array(v.string()),
      header: v.optional(v.string()),
      rows: v.array(SavedRow),
    }),
  ),
});

const Notes = v.object({
  format: v.literal(FORMAT),
  /** Version 1 has no sounds, `precision`, `confirmed` or `pile`. */
  version: v.picklist([1, VERSION]),
  kind: v.picklist(KINDS),
  name,
  familiarShare: v.pipe(v.number(), v.minValue(0.5), v.maxValue(0.9999)),
  precision: v.optional(v.pipe(v.number(), v.minValue(0.5), v.maxValue(0.999))),
  /** The project's embedder. Only a name, so that a zip cannot point the page to an address. */
  model: v.optional(v.pipe(v.string(), v.regex(/^\w+$/))),
  classes: v.array(v.object({ name, folder: v.string() })),
  /** What made the file of rows. */
  embedder: v.optional(v.object({ name: v.string(), size: place })),
  /** By the file's name, which stays when it is moved to another folder. */
  files: v.record(v.string(), FileNote),
  confirmed: v.optional(v.array(key)),
  pile: v.optional(SavedPile),
});

export type Notes = v.InferOutput<typeof Notes>;
export type SavedPile = v.InferOutput<typeof SavedPile>;
export type FileNote = v.InferOutput<typeof FileNote>;

/** Nothing for a file of that name from some other program. */
export async function readNotes(file: Blob): Promise<Notes | undefined> {
  const text = await file.text();
  if (!text.includes(FORMAT)) return undefined;
  const json: unknown = await new Response(text).json().catch(() => {
    throw new Error(`its ${NOTES_FILE} is damaged`);
  });
  if (!v.is(v.object({ format: v.literal(FORMAT), version: v.number() }), json)) return undefined;
  if (json.version > VERSION) throw new Error("it was saved by a newer version of this page");
  const { success, output } = v.safeParse(Notes, json);
  if (!success) throw new Error(`its ${NOTES_FILE} is damaged`);
  return output;
}
