import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import * as v from "valibot";
import { download } from "../../data/download";
import { Failure } from "../../ui/Failure";
import { megabytes, plural } from "../../ui/format";
import { Select } from "../../ui/Select";
import type { Editor } from "../editor";
import { chooseEmbedder } from "../project/edits";
import { INPUTS } from "../project/project";

const TITLES: Partial<Record<string, string>> = {
  english: "English",
  multilingual: "Many languages",
  resnet18: "ResNet-18, for hands and products",
  dinov2: "DINOv2, for kinds of things",
};

/** scripts/models writes the list. */
const Offers = v.array(v.object({ name: v.string(), input: v.string(), bytes: v.number() }));
const offers = signal<v.InferOutput<typeof Offers>>([]);

async function findOffers() {
  const read = async (response: Response) => v.parse(Offers, await response.json());
  const list = new URL("models/embedders.json", location.href);
  offers.value = await download(list, read).catch(() => offers.value);
}

/** What to do about a text that the model cannot read. */
export const languageAdvice = () =>
  offers.value.some(({ name }) => name === "multilingual")
    ? "Choose the model “Many languages”."
    : "Whoever runs the site adds a model for other languages with ./scripts/models multilingual.";

function Choice({ editor }: { editor: Editor }) {
  const chosen = editor.classifier.embedder.value;
  const own = offers.value.filter((it) => it.input === INPUTS[editor.kind]);
  // A project from another site may have a model that this one lacks.
  const names = [...new Set([...own.map(({ name }) => name), chosen])];
  function nameOf(name: string) {
    const bytes = own.find((it) => it.name === name)?.bytes;
    return `${TITLES[name] ?? name} (${bytes ? megabytes(bytes) : "not on this site"})`;
  }
  if (names.length < 2) return null;
  return (
    <Select
      label="Model"
      value={chosen}
      choices={names}
      nameOf={nameOf}
      onChange={(name) => editor.edit(chooseEmbedder(name))}
    />
  );
}

function State({ editor: { classifier } }: { editor: Editor }) {
  const loading = classifier.loading.value;
  if (loading.state === "failed") {
    return (
      <Failure
        what="The model is not running."
        cause={loading.cause}
        onRetry={() => Promise.all([classifier.start(), findOffers()])}
      />
    );
  }
  if (loading.state !== "loading") return null;
  const { loaded, total } = loading;
  const downloading = loaded < total;
  return (
    <label class="progress quiet" aria-busy="true">
      {downloading
        ? `Downloading the model: ${megabytes(loaded)} of ${megabytes(total)}`
        : "Starting the model…"}
      <progress value={downloading ? loaded / total : undefined} />
    </label>
  );
}

function Foreign({ editor }: { editor: Editor }) {
  const foreign = editor.classifier.lesson.value?.foreign;
  if (!foreign) return null;
  return (
    <p class="warning" data-testid="foreign">
      {plural(foreign, "sentence")} that you taught {foreign > 1 ? "do" : "does"} not look like
      English, which is all that this model reads well. {languageAdvice()}
    </p>
  );
}

/** Which pretrained model reads the examples, and how it is doing. */
export function Model({ editor }: { editor: Editor }) {
  const pretrained = editor.kind !== "drawings";
  useEffect(() => {
    if (pretrained) void findOffers();
  }, [pretrained]);
  return (
    <>
      <State editor={editor} />
      <Foreign editor={editor} />
      {pretrained && <Choice editor={editor} />}
    </>
  );
}
