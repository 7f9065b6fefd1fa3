// The files that a visitor can export from a project.
import { upToDate } from "../bridge/async-computed";
import { offerDownload } from "../ui/offer-download";
import type { Editor } from "./editor";
import type { Offered } from "./files/gather";
import { safeNames } from "./files/paths";
import { FOREIGN, type Reply } from "./files/replies";
import { withFiles } from "./files/with-files";
import type { Id } from "./project/project";

const fileName = ({ project }: Editor, ending: string) =>
  `${safeNames([project.value.name])[0]}${ending}`;

export function saveProject(editor: Editor) {
  const { app, project } = editor;
  return app.run("Saving the project", "The project could not be saved.", async () => {
    const [whole, unsaved] = [project.value, app.projectStore.unsavedExamples()];
    offerDownload(
      await withFiles((api) => api.zipOfProject(whole, unsaved)),
      fileName(editor, ".zip"),
    );
  });
}

export function exportNeuron(editor: Editor, withPrograms: boolean) {
  const { app, classifier, kind } = editor;
  return editor.outlasting(
    app.run("Exporting the neuron", "The neuron could not be exported.", async () => {
      await upToDate(classifier.lesson);
      const neuron = await classifier.call((api) => api.save());
      if (!withPrograms) return offerDownload(neuron, fileName(editor, ".atlas"));
      offerDownload(
        await withFiles((api) => api.zipOfNeuron(kind, neuron)),
        fileName(editor, " neuron.zip"),
      );
    }),
  );
}

const NOT_GIVEN = "The answers could not be saved.";

async function offerAnswers(editor: Editor, sheets: string, replies: Map<Id, Reply>) {
  const { file, extension } = await withFiles((api) => api.answered(sheets, replies));
  offerDownload(file, fileName(editor, ` labels.${extension}`));
}

/**
 * Downloads the neuron's answer to every example in the files. None of them is learned. All are
 * answered by the neuron as it is at the start, whatever the visitor does meanwhile.
 */
export function labelInBulk(editor: Editor, offered: Offered[] | Promise<Offered[]>) {
  const { app, classifier, kind } = editor;
  const [replies, embedder] = [new Map<Id, Reply>(), classifier.embedder.value];
  // Sentences are quicker together. A picture takes long enough to make Stop wait.
  const atOnce = kind === "sentences" ? Number.POSITIVE_INFINITY : 1;
  async function label(frozen: Id) {
    const job = { what: "Labelling", kind, withClasses: false, done: () => replies.size };
    const gathered = await app.gather(job, offered, async (found, _, going) => {
      const examples = found.flatMap(({ example }) => example ?? []);
      while (examples.length > 0 && going()) {
        if (classifier.embedder.value !== embedder) return "The model was changed.";
        const some = examples.splice(0, atOnce);
        for (const [id, reply] of await classifier.call((api) => api.replies(frozen, some))) {
          replies.set(id, reply);
        }
      }
      return undefined;
    });
    if (gathered?.rows) await offerAnswers(editor, gathered.sheets, replies);
  }
  async function withFrozenNeuron() {
    await upToDate(classifier.lesson);
    const frozen = await classifier.call((api) => api.freeze());
    await label(frozen).finally(() =>
      classifier.call((api) => api.release(frozen)).catch(() => {}),
    );
  }
  return editor.outlasting(withFrozenNeuron().catch(app.failing("Nothing could be labelled.")));
}

function repliesToPile({ labelling: { owners, surveyor } }: Editor, items: Id[]) {
  const survey = surveyor.survey.value;
  function replyTo(id: Id): Reply {
    const [owner, reading] = [owners.value.get(id), survey?.readings.get(id)];
    if (owner) return { closest: owner.name, note: "labelled by you" };
    if (!reading) return { note: surveyor.unreadable.value.get(id) ?? "not answered yet" };
    const { label: closest, familiar, probability, sure } = reading;
    const doubt = survey?.foreign.has(id) ? `not sure: ${FOREIGN}` : "not sure";
    return { closest, familiar, probability, note: sure ? "sure" : doubt };
  }
  return new Map(items.map((id) => [id, replyTo(id)]));
}

/** The visitor's own file, with their labels and the neuron's answers to the rest. */
export function exportPile(editor: Editor) {
  const { app, labelling } = editor;
  const { surveyor } = labelling;
  return editor.outlasting(
    app.run("Answering the pile", NOT_GIVEN, async (show) => {
      const stopped = new Promise<void>((stop) => show({ stop }));
      await Promise.race([answered(), stopped]).then(give).finally(surveyor.use());
    }),
  );

  async function answered() {
    await app.projectStore.load(labelling.pile.value?.items ?? []);
    await editor.classifier.started();
    await upToDate(surveyor.survey);
  }

  async function give() {
    const pile = labelling.pile.value;
    if (!pile) throw new Error("the pile was removed meanwhile");
    await app.projectStore.load([pile.source]);
    const source = app.projectStore.examples.get(pile.source);
    if (!source) throw new Error("the browser’s storage does not have the pile’s file");
    const replies = repliesToPile(editor, pile.items);
    for (const [copy, twin] of pile.twins) replies.set(copy, replies.get(twin) as Reply);
    await offerAnswers(editor, source.content as string, replies);
  }
}
