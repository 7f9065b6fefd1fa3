// Reads and writes files, so that neither the page nor a live answer waits for them.
import { serve } from "../../bridge/serve";
import { type Bytes, FILES, type ModelFile, withFiles } from "../models/files";
import { readMany } from "../project/database";
import type { Example, Kind, Project } from "../project/project";
import { gather } from "./gather";
import { snapshot } from "./pictures";
import { PROGRAMS } from "./programs";
import { zipOfProject } from "./save";
import { tableOf } from "./sentences";
import { zipOf } from "./zip";

const MODEL_FILES: Record<Kind, Record<string, ModelFile>> = {
  photos: { "model.onnx": FILES.photos },
  sentences: { "model.onnx": FILES.sentences, "tokenizer.json": FILES.tokenizer },
  drawings: {},
};

const api = {
  gather,
  snapshot,
  tableOf,

  /** `unsaved` are the examples that storage does not have. */
  async zipOfProject({ kind, name, familiarShare, history }: Project, unsaved: Example[]) {
    const inMemory = new Map(unsaved.map((example) => [example.id, example]));
    const classes = [];
    for (const { name, examples: ids } of history.present.classes) {
      const stored = await readMany("examples", ids).catch(() => []);
      const embeddings = await readMany("embeddings", ids).catch(() => []);
      const examples = ids.map((id, i) => {
        const example = inMemory.get(id) ?? stored[i];
        if (!example) throw new Error("the browser’s storage could not be read");
        return { embedding: embeddings[i], ...example };
      });
      classes.push({ name, examples });
    }
    return zipOfProject({ kind, name, familiarShare, classes });
  },

  /** All that a program needs: the neuron, its model, and two programs to start from. */
  async zipOfNeuron(kind: Kind, neuron: Bytes) {
    const models = MODEL_FILES[kind];
    const contents = await withFiles(Object.values(models), async (bytes) => bytes);
    const files = {
      "neuron.atlas": neuron,
      ...PROGRAMS[kind],
      ...Object.fromEntries(Object.keys(models).map((name, i) => [name, contents[i] as Bytes])),
    };
    return zipOf(Object.entries(files).map(([name, part]) => [name, new Blob([part])]));
  },
};

export type FilesApi = typeof api;

serve(api);
