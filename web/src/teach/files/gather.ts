// Finds the examples in files, folders and zips, and the classes that they belong to.
import { causeOf } from "../../bridge/cause";
import { count } from "../../ui/format";
import {
  type Example,
  exampleOf,
  type Id,
  type Kind,
  LONGEST_NAME,
  MOST_EXAMPLES,
  newId,
} from "../project/project";
import { NOTES_FILE, type Notes, ROWS_FILE, readNotes } from "./notes";
import { baseName, foldersOf, isClutter, sharedDepth } from "./paths";
import { copyToKeep } from "./pictures";
import { isText, sentencesInFile } from "./sentences";
import { type Source, unzip } from "./zip";

/** Few enough that receiving them never holds up the page. */
const EXAMPLES_A_BATCH = 25;

/** A file, with its path from the folder that was chosen. */
export interface Offered {
  path: string;
  file: Blob;
}

export interface Failure {
  path: string;
  cause: string;
}

export interface Found {
  example: Example;
  /** The class that its folder or its row names. */
  label?: string;
}

/** What is known before any example has been read. */
export interface Survey {
  kind: Kind;
  files: number;
  saved?: Pick<Notes, "name" | "familiarShare" | "model" | "classes">;
}

/** Gets the examples in batches, with the number of files read. It returns false to stop. */
export type Receiver = (
  found: Found[],
  filesRead: number,
  survey: Survey,
) => boolean | Promise<boolean>;

/** Files that came together: the loose ones, or those of one zip. */
interface Bundle {
  sources: Source[];
  notes?: Notes;
  rows?: ArrayBuffer;
}

const isZip = ({ path }: Offered) => /\.zip$/i.test(path);
const isPicture = ({ path }: Source) =>
  /\.(jpe?g|png|webp|gif|bmp|avif|hei[cf]|tiff?)$/i.test(path);

async function bundleOf(all: Source[]): Promise<Bundle> {
  const named = (name: string) =>
    all.find(({ path }) => baseName(path) === name && !isClutter(path));
  const [notesFile, rowsFile] = [named(NOTES_FILE), named(ROWS_FILE)];
  const notes = notesFile && (await readNotes(await notesFile.read()));
  // The rows only save time, so a project opens without them.
  const rows = notes && (await rowsFile?.read().catch(() => undefined));
  const sources = all
    .filter((it) => it !== notesFile && it !== rowsFile && !isClutter(it.path))
    .sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
  if (sources.length > MOST_EXAMPLES) {
    throw new Error(
      `it holds ${count(sources.length)} files, and the most is ${count(MOST_EXAMPLES)}`,
    );
  }
  return { sources, notes, rows: await rows?.arrayBuffer() };
}

function surveyOf(bundles: Bundle[], kind?: Kind): Survey {
  const sources = bundles.flatMap((bundle) => bundle.sources);
  const notes = bundles[0]?.notes;
  const mostlyText =
    sources.filter(({ path }) => isText(path)).length > sources.filter(isPicture).length;
  return {
    kind: kind ?? notes?.kind ?? (mostlyText ? "sentences" : "photos"),
    files: sources.length,
    saved: notes && {
      name: notes.name,
      familiarShare: notes.familiarShare,
      model: notes.model,
      classes: notes.classes,
    },
  };
}

function readerOf({ sources, notes, rows }: Bundle, kind: Kind) {
  const depth = sharedDepth(sources.map(({ path }) => path));
  const bursts = new Map<number, Id>();

  function labelOf(path: string) {
    const folders = foldersOf(path);
    const saved = notes?.classes.find(({ folder }) => folder === folders.at(-1));
    return saved?.name ?? (folders.slice(depth).join("/") || undefined);
  }

  function embeddingAt(place?: number) {
    if (place === undefined || !rows || !notes?.embedder) return undefined;
    const bytes = 4 * notes.embedder.size;
    if ((place + 1) * bytes > rows.byteLength) return undefined;
    const row = new Float32Array(rows.slice(place * bytes, (place + 1) * bytes));
    return row.every(Number.isFinite) ? { embedder: notes.embedder.name, row } : undefined;
  }

  async function pictureIn(path: string, file: Blob) {
    const note = notes?.files[baseName(path)];
    if (note?.size !== file.size)
      return exampleOf(await copyToKeep(file), { name: path, original: file });
    if (!bursts.has(note.burst)) bursts.set(note.burst, newId());
    const content = (kind === "drawings" && note.strokes) || (await copyToKeep(file));
    const burst = bursts.get(note.burst);
    return exampleOf(content, { name: note.name ?? path, burst, embedding: embeddingAt(note.row) });
  }

  return async ({ path, read }: Source): Promise<Found[]> => {
    const [file, folder] = [await read(), labelOf(path)];
    const found: Found[] =
      kind === "sentences"
        ? (await sentencesInFile(path, file)).map(({ text, label = folder }) => ({
            example: exampleOf(text),
            label,
          }))
        : [{ example: await pictureIn(path, file), label: folder }];
    if (found.some(({ label = "" }) => label.length > LONGEST_NAME)) {
      throw new Error(`it names a class with over ${LONGEST_NAME} characters`);
    }
    return found;
  };
}

/** Without a kind, the files decide it. Returns every file that could not be read. */
export async function gather(
  offered: Offered[],
  kind: Kind | undefined,
  receive: Receiver,
): Promise<Failure[]> {
  const failures: Failure[] = [];
  const noting = (path: string) => (error: unknown) => {
    failures.push({ path, cause: causeOf(error) });
    return [];
  };
  const bundles: Bundle[] = [];
  for (const { path, file } of offered.filter(isZip)) {
    bundles.push(...[await unzip(file).then(bundleOf).catch(noting(path))].flat());
  }
  const loose = offered
    .filter((it) => !isZip(it))
    .map(({ path, file }) => ({ path, read: async () => file }));
  if (loose[0])
    bundles.push(
      ...[
        await bundleOf(loose).catch(noting(foldersOf(loose[0].path)[0] ?? "The selection")),
      ].flat(),
    );
  if (bundles.length === 0) return failures;

  const survey = surveyOf(bundles, kind);
  const waiting: Found[] = [];
  let filesRead = 0;
  for (const bundle of bundles) {
    const examplesIn = readerOf(bundle, survey.kind);
    for (const source of bundle.sources) {
      waiting.push(...(await examplesIn(source).catch(noting(source.path))));
      filesRead++;
      while (waiting.length >= EXAMPLES_A_BATCH) {
        if (!(await receive(waiting.splice(0, EXAMPLES_A_BATCH), filesRead, survey)))
          return failures;
      }
    }
  }
  await receive(waiting, filesRead, survey);
  return failures;
}
