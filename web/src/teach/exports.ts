// The files that a visitor can export from a project.
import { upToDate } from "../bridge/async-computed";
import { offerDownload } from "../ui/offer-download";
import type { Editor } from "./editor";
import type { Offered } from "./files/gather";
import { safeNames } from "./files/paths";

export const NONE = "none of these";

const fileName = ({ project }: Editor, ending: string) =>
  `${safeNames([project.value.name])[0]}${ending}`;

export function saveProject(editor: Editor) {
  const { app, project } = editor;
  return app.run("Saving the project", "The project could not be saved.", async () => {
    const [whole, unsaved] = [project.value, app.projectStore.unsavedExamples()];
    offerDownload(
      await app.files((api) => api.zipOfProject(whole, unsaved)),
      fileName(editor, ".zip"),
    );
  });
}

export function exportNeuron(editor: Editor, withPrograms: boolean) {
  const { app, classifier, kind } = editor;
  return app.run("Exporting the neuron", "The neuron could not be exported.", async () => {
    await upToDate(classifier.lesson);
    const neuron = await classifier.call((api) => api.save());
    if (!withPrograms) return offerDownload(neuron, fileName(editor, ".atlas"));
    offerDownload(
      await app.files((api) => api.zipOfNeuron(kind, neuron)),
      fileName(editor, " neuron.zip"),
    );
  });
}

/** Downloads the neuron's answer to every example in the files. None of them is learned. */
export async function labelInBulk(editor: Editor, offered: Offered[] | Promise<Offered[]>) {
  const { app, classifier, kind } = editor;
  const rows = [[kind === "sentences" ? "text" : "file", "answer", "closest class", "probability"]];
  const finished = await app.gather("Labelling", offered, kind, async (found) => {
    await upToDate(classifier.lesson);
    for (const { example } of found) {
      const verdict = await classifier.call((api) => api.answer(example, false));
      const closest = verdict && editor.classOf(verdict.best)?.name;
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
    new Blob([await app.files((api) => api.tableOf(rows))]),
    fileName(editor, " labels.csv"),
  );
}
