// Reads and writes files, so that neither the page nor a live answer waits for them.
import type { Bytes } from "atlas-neuron";
import license from "../../../../LICENSE?raw";
import { serve } from "../../bridge/serve";
import type { Id, Kind } from "../project/project";
import { gather } from "./gather";
import { baseName, safeNames } from "./paths";
import { snapshot } from "./pictures";
import { PROGRAMS } from "./programs";
import type { Reply } from "./replies";
import { zipOfProject } from "./save";
import { answeredSheet, type Sheet } from "./sheet";
import { latestSound, pictureOfSound, repeatsIn } from "./sounds";
import { zipOf } from "./zip";

const api = {
  gather,
  snapshot,
  repeatsIn,
  latestSound,
  pictureOfSound,
  zipOfProject,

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

  /** The neuron, and two programs to start from. */
  zipOfNeuron(kind: Kind, neuron: Bytes) {
    const files = { "neuron.atlas": neuron, ...PROGRAMS[kind], "LICENSE.txt": license };
    return zipOf(Object.entries(files).map(([name, part]) => [name, new Blob([part])]));
  },
};

export type FilesApi = typeof api;

serve(api);
