// Reads and writes files, so that neither the page nor a live answer waits for them.
import type { Bytes } from "atlas-neuron";
import { serve } from "../../bridge/serve";
import { readMany } from "../project/database";
import { type Example, embedderOf, type Kind, type Project } from "../project/project";
import { gather } from "./gather";
import { snapshot } from "./pictures";
import { PROGRAMS } from "./programs";
import { zipOfProject } from "./save";
import { tableOf } from "./sentences";
import { zipOf } from "./zip";

const api = {
  gather,
  snapshot,
  tableOf,

  /** `unsaved` are the examples that storage does not have. */
  async zipOfProject(project: Project, unsaved: Example[]) {
    const { kind, name, familiarShare, history } = project;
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
    return zipOfProject({ kind, name, familiarShare, model: embedderOf(project), classes });
  },

  /** The neuron, and two programs to start from. */
  zipOfNeuron(kind: Kind, neuron: Bytes) {
    const files = { "neuron.atlas": neuron, ...PROGRAMS[kind] };
    return zipOf(Object.entries(files).map(([name, part]) => [name, new Blob([part])]));
  },
};

export type FilesApi = typeof api;

serve(api);
