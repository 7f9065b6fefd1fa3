// Reads and writes files, so that neither the page nor a live answer waits for them.
import type { Bytes } from "atlas-neuron";
import license from "../../../../LICENSE?raw";
import { serve } from "../../bridge/serve";
import {
  type Embedding,
  type Example,
  embedderOf,
  familiarShareOf,
  type Id,
  type Kind,
  type Project,
} from "../project/project";
import { database } from "../project/storage";
import { gather } from "./gather";
import { baseName, safeNames } from "./paths";
import { snapshot } from "./pictures";
import { PROGRAMS } from "./programs";
import type { Reply } from "./replies";
import { zipOfProject } from "./save";
import { answeredSheet, type Sheet } from "./sheet";
import { zipOf } from "./zip";

const api = {
  gather,
  snapshot,

  /** The visitor's file with the replies beside its rows, or a zip if there were several. */
  async answered(json: string, replies: Map<Id, Reply>) {
    const sheets: Sheet[] = JSON.parse(json);
    const names = safeNames(sheets.map(({ name }) => baseName(name).replace(/\.\w+$/, "")));
    const files = sheets.map((sheet) => ({
      file: new Blob([answeredSheet(sheet, replies)]),
      extension: sheet.delimiter === "\t" ? "tsv" : "csv",
    }));
    if (files.length === 1 && files[0]) return files[0];
    const zip = zipOf(files.map(({ file, extension }, i) => [`${names[i]}.${extension}`, file]));
    return { file: await zip, extension: "zip" };
  },

  /** `unsaved` are the examples that storage does not have. */
  async zipOfProject(project: Project, unsaved: Example[]) {
    const { kind, name, history } = project;
    const familiarShare = familiarShareOf(project);
    const inMemory = new Map(unsaved.map((example) => [example.id, example]));
    const classes = [];
    for (const { name, examples: ids } of history.present.classes) {
      const stored = await database.examples(ids).catch(() => undefined);
      const embeddings = await database.embeddings<Embedding>(ids).catch(() => []);
      const examples = ids.flatMap((id, i) => {
        const example = inMemory.get(id) ?? stored?.[i];
        if (!example && !stored) throw new Error("the browser’s storage could not be read");
        return example ? { embedding: embeddings[i], ...example } : [];
      });
      classes.push({ name, examples });
    }
    return zipOfProject({ kind, name, familiarShare, model: embedderOf(project), classes });
  },

  /** The neuron, and two programs to start from. */
  zipOfNeuron(kind: Kind, neuron: Bytes) {
    const files = { "neuron.atlas": neuron, ...PROGRAMS[kind], "LICENSE.txt": license };
    return zipOf(Object.entries(files).map(([name, part]) => [name, new Blob([part])]));
  },
};

export type FilesApi = typeof api;

serve(api);
