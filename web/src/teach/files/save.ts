// A project as a zip, with a folder a class.
import {
  type Embedding,
  type Example,
  embedderOf,
  familiarShareOf,
  type Id,
  type Project,
} from "../project/project";
import { database } from "../project/storage";
import { type FileNote, FORMAT, NOTES_FILE, type Notes, ROWS_FILE, VERSION } from "./notes";
import { safeNames } from "./paths";
import { pictureOf } from "./pictures";
import { PILE_FOLDER, packPile } from "./saved-pile";
import { WAV } from "./wav";
import { zipOf } from "./zip";

const EXTENSIONS: Record<string, string> = {
  "image/jpeg": "jpg",
  "image/png": "png",
  [WAV]: "wav",
};

/** With their rows. One that is neither in memory nor stored is left out. */
async function read(ids: Id[], inMemory: Map<Id, Example>): Promise<Example[]> {
  const stored = await database.examples(ids).catch(() => undefined);
  const embeddings = await database.embeddings<Embedding>(ids).catch(() => []);
  return ids.flatMap((id, i) => {
    const example = inMemory.get(id) ?? stored?.[i];
    if (!example && !stored) throw new Error("the browser’s storage could not be read");
    return example ? { embedding: embeddings[i], ...example } : [];
  });
}

/** `unsaved` are the examples that storage does not have. */
export async function zipOfProject(project: Project, unsaved: Example[]): Promise<Blob> {
  const { kind, name, history } = project;
  const { classes, pile, precision, confirmed = [] } = history.present;
  const [model, folders] = [embedderOf(project), safeNames(classes.map(({ name }) => name))];
  const inMemory = new Map(unsaved.map((example) => [example.id, example]));
  const files = new Map<string, Blob | undefined>();
  const notes: Record<string, FileNote> = {};
  const [bursts, keys] = [new Map<Id, number>(), new Map<Id, string>()];
  const rows: Embedding[] = [];

  async function add(folder: string, { id, content, burst, name, embedding }: Example) {
    if (typeof content === "string") return void keys.set(id, content);
    const strokes = Array.isArray(content) ? content : undefined;
    const blob = strokes ? await pictureOf(strokes) : (content as Blob);
    const file = `${String(keys.size + 1).padStart(5, "0")}.${EXTENSIONS[blob.type]}`;
    if (!bursts.has(burst)) bursts.set(burst, bursts.size);
    const fits = kind !== "drawings" && embedding?.embedder === model;
    notes[file] = {
      size: blob.size,
      burst: bursts.get(burst) as number,
      name,
      strokes: strokes as FileNote["strokes"],
      row: fits ? rows.push(embedding) - 1 : undefined,
    };
    keys.set(id, file);
    files.set(`${folder}/${file}`, blob);
  }

  for (const [i, { examples: ids }] of classes.entries()) {
    const [folder, examples] = [folders[i] as string, await read(ids, inMemory)];
    files.set(`${folder}/`, undefined);
    for (const example of examples) await add(folder, example);
    if (kind !== "sentences") continue;
    files.set(`${folder}/sentences.txt`, new Blob(examples.map(({ content }) => `${content}\n`)));
  }
  const unlabelled = pile?.items.filter((id) => !keys.has(id)) ?? [];
  for (const example of await read(unlabelled, inMemory)) await add(PILE_FOLDER, example);
  const [source] = await read(pile ? [pile.source] : [], inMemory);

  const all: Notes = {
    format: FORMAT,
    version: VERSION,
    kind,
    name,
    familiarShare: familiarShareOf(project),
    precision,
    model,
    classes: classes.map(({ name }, i) => ({ name, folder: folders[i] as string })),
    embedder: rows[0] && { name: rows[0].embedder, size: rows[0].row.length },
    files: notes,
    confirmed: confirmed.flatMap((id) => keys.get(id) ?? []),
    pile: pile && source && packPile({ ...pile, source: source.content as string }, keys),
  };
  files.set(NOTES_FILE, new Blob([JSON.stringify(all)]));
  if (rows[0])
    files.set(ROWS_FILE, new Blob(rows.map(({ row }) => row as Float32Array<ArrayBuffer>)));
  return zipOf(files);
}
