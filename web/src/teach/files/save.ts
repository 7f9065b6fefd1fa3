// A project as a zip, with a folder a class.
import type { Embedding, Example, Id, Project } from "../project/project";
import { type FileNote, FORMAT, NOTES_FILE, type Notes, ROWS_FILE } from "./notes";
import { safeNames } from "./paths";
import { EXTENSIONS, pictureOf } from "./pictures";
import { zipOf } from "./zip";

export type Saved = Pick<Project, "kind" | "name" | "familiarShare"> & {
  model: string;
  classes: { name: string; examples: Example[] }[];
};

export async function zipOfProject({ classes, ...project }: Saved): Promise<Blob> {
  const folders = safeNames(classes.map(({ name }) => name));
  const files = new Map<string, Blob | undefined>();
  const notes: Record<string, FileNote> = {};
  const bursts = new Map<Id, number>();
  const rows: Embedding[] = [];
  let number = 0;

  async function addPicture(folder: string, { content, burst, name, embedding }: Example) {
    const strokes = Array.isArray(content) ? content : undefined;
    const picture = strokes ? await pictureOf(strokes) : (content as Blob);
    const file = `${String(++number).padStart(5, "0")}.${EXTENSIONS[picture.type]}`;
    if (!bursts.has(burst)) bursts.set(burst, bursts.size);
    const fits = project.kind === "photos" && embedding?.embedder === project.model;
    notes[file] = {
      size: picture.size,
      burst: bursts.get(burst) as number,
      name,
      strokes: strokes as FileNote["strokes"],
      row: fits ? rows.push(embedding) - 1 : undefined,
    };
    files.set(`${folder}/${file}`, picture);
  }

  for (const [i, { examples }] of classes.entries()) {
    const folder = folders[i] as string;
    files.set(`${folder}/`, undefined);
    if (project.kind === "sentences") {
      files.set(`${folder}/sentences.txt`, new Blob(examples.map(({ content }) => `${content}\n`)));
    } else for (const example of examples) await addPicture(folder, example);
  }

  const all: Notes = {
    format: FORMAT,
    version: 1,
    ...project,
    classes: classes.map(({ name }, i) => ({ name, folder: folders[i] as string })),
    embedder: rows[0] && { name: rows[0].embedder, size: rows[0].row.length },
    files: notes,
  };
  files.set(NOTES_FILE, new Blob([JSON.stringify(all)]));
  if (rows[0])
    files.set(ROWS_FILE, new Blob(rows.map(({ row }) => row as Float32Array<ArrayBuffer>)));
  return zipOf(files);
}
