// What a visitor takes away from a project.
import { upToDate } from "../bridge/follow";
import { offerDownload } from "../ui/offer-download";
import type { Offered } from "./files/gather";
import { safeNames } from "./files/paths";
import type { Workshop } from "./workshop";

export const NONE = "none of these";

const fileName = ({ project }: Workshop, ending: string) =>
  `${safeNames([project.value.name])[0]}${ending}`;

export function saveProject(workshop: Workshop) {
  const { desk, project } = workshop;
  return desk.run("Saving the project", "The project could not be saved.", async () => {
    const [whole, unsaved] = [project.value, desk.notebook.unsavedExamples()];
    offerDownload(
      await desk.files((api) => api.zipOfProject(whole, unsaved)),
      fileName(workshop, ".zip"),
    );
  });
}

export function exportNeuron(workshop: Workshop, withPrograms: boolean) {
  const { desk, pupil, kind, classes } = workshop;
  return desk.run("Exporting the neuron", "The neuron could not be exported.", async () => {
    await upToDate(pupil.lesson);
    const neuron = await pupil.call((api) => api.save(classes.value));
    if (!withPrograms) return offerDownload(neuron, fileName(workshop, ".atlas"));
    offerDownload(
      await desk.files((api) => api.zipOfNeuron(kind, neuron)),
      fileName(workshop, " neuron.zip"),
    );
  });
}

/** Downloads the neuron's answer to every example in the files. None of them is learned. */
export async function labelInBulk(workshop: Workshop, offered: Offered[] | Promise<Offered[]>) {
  const { desk, pupil, kind } = workshop;
  const rows = [[kind === "sentences" ? "text" : "file", "answer", "closest class", "probability"]];
  const finished = await desk.gather("Labelling", offered, kind, async (found) => {
    await upToDate(pupil.lesson);
    for (const { example } of found) {
      const verdict = await pupil.call((api) => api.answer(example, false));
      const closest = verdict && workshop.classOf(verdict.best)?.name;
      if (!verdict || !closest) throw new Error("its classes were removed meanwhile");
      const probability = verdict.probabilities.get(verdict.best)?.toFixed(4) ?? "";
      rows.push([
        example.name ?? String(example.content),
        verdict.familiar ? closest : NONE,
        closest,
        probability,
      ]);
    }
    return true;
  });
  if (!finished || rows.length === 1) return;
  offerDownload(
    new Blob([await desk.files((api) => api.tableOf(rows))]),
    fileName(workshop, " labels.csv"),
  );
}
