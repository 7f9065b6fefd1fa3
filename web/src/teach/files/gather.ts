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
import { type OpenedPile, PILE_FOLDER, unpackPile } from "./saved-pile";
import { type ChooseLayout, isText, readText } from "./sentences";
import { encoded, listSheet, type Sheet, type SheetRow } from "./sheet";
import { type DecodeSound, soundToKeep } from "./sounds";
import type { Layout } from "./table";
import { type Source, unzip } from "./zip";

/** Few enough that receiving them never holds up the page. */
const A_BATCH: Record<Kind, number> = { photos: 10, sounds: 10, drawings: 25, sentences: 50 };

/** A file, with its path from the folder that was chosen. */
export interface Offered {
  path: string;
  file: Blob;
}

export interface Failure {
  path: string;
  cause: string;
}

/** A picture, a sound, or a row of a text file. */
export interface Found {
  path: string;
  row?: number;
  example?: Example;
  /** Why it has no example. */
  flaw?: string;
  /** The class that its folder or its row names. */
  label?: string;
  /** It is an item of a saved project's pile. */
  piled?: boolean;
}

export interface Gathered {
  /** Of the first file, or of its folder. */
  name: string;
  /** Whole files that could not be read. */
  failures: Failure[];
  /** All rows and files, also those after a stop, as JSON: the page only keeps it and passes it on. */
  sheets: string;
  rows: number;
  /** What a saved project says of its examples, if it was opened as a project and to its end. */
  saved?: { confirmed: Id[]; pile?: OpenedPile };
}

/** What is known before any example has been read. */
export interface Survey {
  kind: Kind;
  files: number;
  saved?: Pick<Notes, "name" | "familiarShare" | "precision" | "model" | "classes">;
}

/** Gets the examples in batches, with the share that is done. It returns false to stop. */
export type Receiver = (found: Found[], done: number, survey: Survey) => Promise<boolean>;

/** Files that came together: the loose ones, or those of one zip. */
interface Bundle {
  sources: Source[];
  /** The files of a saved pile, by their names. */
  piled: Map<string, Source>;
  notes?: Notes;
  rows?: ArrayBuffer;
}

const isZip = ({ path }: Offered) => /\.zip$/i.test(path);

/** The commonest files decide the kind of a new project, and the first here at a tie. */
const FILES_OF = {
  photos: (path: string) => /\.(jpe?g|png|webp|gif|bmp|avif|hei[cf]|tiff?)$/i.test(path),
  sounds: (path: string) => /\.(wav|flac|og[ga]|opus|mp3|m4a|aac|web[ma])$/i.test(path),
  sentences: isText,
};

async function bundleOf(all: Source[]): Promise<Bundle> {
  const named = (name: string) =>
    all.filter(({ path }) => baseName(path) === name && !isClutter(path));
  let notes: Notes | undefined;
  for (const file of named(NOTES_FILE)) notes ??= await readNotes(await file.read());
  // The rows only save time, so a project opens without them.
  const rows =
    notes &&
    (await named(ROWS_FILE)[0]
      ?.read()
      .catch(() => undefined));
  const sources = all.filter(
    ({ path }) => ![NOTES_FILE, ROWS_FILE].includes(baseName(path)) && !isClutter(path),
  );
  // A folder lists its files in no order. Those that were chosen one by one keep theirs.
  if (sources.some(({ path }) => path.includes("/"))) {
    sources.sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
  }
  if (sources.length > MOST_EXAMPLES) {
    throw new Error(
      `it holds ${count(sources.length)} files, and the most is ${count(MOST_EXAMPLES)}`,
    );
  }
  const piled = new Map(
    all
      .filter((it) => foldersOf(it.path).at(-1) === PILE_FOLDER)
      .map((it) => [baseName(it.path), it]),
  );
  return { sources, piled, notes, rows: await rows?.arrayBuffer() };
}

function surveyOf(bundles: Bundle[], kind?: Kind): Survey {
  const sources = bundles.flatMap((bundle) => bundle.sources);
  const notes = bundles[0]?.notes;
  const [commonest] = Object.entries(FILES_OF)
    .map(([kind, fits]) => ({ kind, files: sources.filter(({ path }) => fits(path)).length }))
    .sort((a, b) => b.files - a.files);
  return {
    kind: kind ?? notes?.kind ?? (commonest?.kind as Kind),
    files: sources.length + (notes?.pile ? 1 : 0),
    saved: notes && {
      name: notes.name,
      familiarShare: notes.familiarShare,
      precision: notes.precision,
      model: notes.model,
      classes: notes.classes,
    },
  };
}

function readerOf({ sources, notes, rows }: Bundle, kind: Kind, decode: DecodeSound) {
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

  async function exampleIn(path: string, file: Blob) {
    const note = notes?.files[baseName(path)];
    const copy = () => (kind === "sounds" ? soundToKeep(file, decode) : copyToKeep(file));
    if (note?.size !== file.size) {
      return exampleOf(await copy(), {
        name: path,
        original: kind === "sounds" ? undefined : file,
      });
    }
    if (!bursts.has(note.burst)) bursts.set(note.burst, newId());
    const content = (kind === "drawings" && note.strokes) || (await copy());
    const burst = bursts.get(note.burst);
    return exampleOf(content, { name: note.name ?? path, burst, embedding: embeddingAt(note.row) });
  }

  return { labelOf, exampleIn };
}

/** Asks once for all tables that start with the same header. */
function remembering(choose: ChooseLayout): ChooseLayout {
  const chosen = new Map<string, Layout>();
  return async (preview) => {
    const key = String(preview.readings.get("")?.rows[0]);
    const layout = chosen.get(key) ?? (await choose(preview));
    if (layout?.header && layout.titles === 0) chosen.set(key, layout);
    return layout;
  };
}

async function bundlesOf(offered: Offered[], fail: (path: string, error: unknown) => void) {
  const bundles: Bundle[] = [];
  const open = (path: string, bundle: Promise<Bundle>) =>
    bundle.then(
      (it) => bundles.push(it),
      (error: unknown) => fail(path, error),
    );
  for (const { path, file } of offered.filter(isZip)) await open(path, unzip(file).then(bundleOf));
  const loose = offered
    .filter((it) => !isZip(it))
    .map(({ path, file }) => ({ path, read: async () => file }));
  if (loose[0]) await open(foldersOf(loose[0].path)[0] ?? "The selection", bundleOf(loose));
  return bundles;
}

/** Without a kind, the files decide it. Nothing if the visitor cancels before any row is read. */
export async function gather(
  offered: Offered[],
  kind: Kind | undefined,
  choose: ChooseLayout,
  receive: Receiver,
  decode: DecodeSound,
): Promise<Gathered | undefined> {
  const { path: first = "" } = offered[0] ?? {};
  const [failures, files]: [Failure[], Sheet] = [[], listSheet("files.csv", "file")];
  const sheets = [files];
  function listFile(path: string) {
    const row: SheetRow = { raw: encoded([path]) };
    files.rows.push(row);
    return row;
  }
  function fail(path: string, error: unknown, row = listFile(path)) {
    row.flaw = causeOf(error);
    failures.push({ path, cause: row.flaw });
  }
  const bundles = await bundlesOf(offered, fail);
  const [survey, chooseOnce] = [surveyOf(bundles, kind), remembering(choose)];
  const waiting: Found[] = [];
  let [filesRead, going, cancelled] = [0, bundles.length > 0, false];

  /** The examples so far, by the keys that a saved project has for them. */
  const ids = new Map<string, Id>();

  async function hand(found: Found, ofFile: number) {
    const { example, path } = found;
    if (example)
      ids.set(typeof example.content === "string" ? example.content : baseName(path), example.id);
    if (waiting.push(found) < A_BATCH[survey.kind]) return;
    going = await receive(waiting.splice(0), (filesRead + ofFile) / survey.files, survey);
  }

  async function takeText({ path, read }: Source, folder?: string) {
    const file = await readText(path, await read(), chooseOnce);
    cancelled ||= !file;
    if (!file) return;
    sheets.push(file.sheet);
    for (const [i, { row, text, label = folder, flaw, blank }] of file.sentences.entries()) {
      const example = flaw ? undefined : exampleOf(text);
      Object.assign(file.sheet.rows[i] as SheetRow, { item: example?.id, flaw });
      if (going && !blank)
        await hand({ path, row, example, flaw, label }, i / file.sentences.length);
    }
  }

  async function takeSaved(bundle: Bundle, { confirmed = [], pile }: Notes) {
    const { exampleIn } = readerOf(bundle, survey.kind, decode);
    async function read(key: string) {
      if (survey.kind === "sentences") return exampleOf(key);
      const source = bundle.piled.get(key);
      if (!source) throw new Error("it is missing from the saved project");
      return exampleIn(source.path, await source.read());
    }
    async function idOf(path: string) {
      if (ids.has(path) || !going) return ids.get(path) ?? newId();
      const example = await read(path).catch((error: unknown) => {
        failures.push({ path, cause: causeOf(error) });
        throw error;
      });
      await hand({ path, example, piled: true }, 0);
      return example.id;
    }
    const opened = pile && (await unpackPile(pile, idOf));
    return {
      confirmed: confirmed.flatMap((key) => ids.get(key) ?? []),
      pile: opened?.items.length ? opened : undefined,
    };
  }

  for (const bundle of bundles) {
    const { labelOf, exampleIn } = readerOf(bundle, survey.kind, decode);
    for (const source of bundle.sources) {
      const { path } = source;
      const label = labelOf(path);
      const row = survey.kind === "sentences" && going ? undefined : listFile(path);
      if (!going) continue;
      try {
        if (label && label.length > LONGEST_NAME) {
          throw new Error(`it names a class with over ${LONGEST_NAME} characters`);
        }
        if (row) {
          const example = await exampleIn(path, await source.read());
          row.item = example.id;
          await hand({ path, example, label }, 1);
        } else await takeText(source, label);
      } catch (error) {
        fail(path, error, row);
      }
      filesRead++;
    }
  }
  const filled = sheets.filter(({ rows }) => rows.length > 0);
  if (cancelled && filled.length === 0) return undefined;
  const [own] = kind ? [] : bundles;
  const saved = own?.notes && (await takeSaved(own, own.notes));
  going &&= await receive(waiting, 1, survey);
  return {
    name: foldersOf(first)[0] ?? (offered.length > 1 ? `${count(offered.length)} files` : first),
    failures,
    sheets: JSON.stringify(filled),
    rows: filled.reduce((sum, { rows }) => sum + rows.length, 0),
    saved: going ? saved : undefined,
  };
}
