import { useComputed } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Button } from "../../ui/Button";
import { percent, quoted } from "../../ui/format";
import type { Device } from "../devices/device";
import type { Editor } from "../editor";
import { type Class, type Id, NOUNS, sizeOf } from "../project/project";
import { languageAdvice } from "./Model";
import { RecordButton } from "./RecordButton";
import { Thumbnail } from "./Thumbnail";

interface Props {
  editor: Editor;
}

function verdictOf({ verdict: { value } }: Editor) {
  return value && "best" in value ? value : undefined;
}

/** Rounding must not claim a certainty that the neuron never has. */
function share(probability: number) {
  if (probability < 0.01) return "<1%";
  return probability > 0.99 ? ">99%" : percent(probability);
}

function hintFor(editor: Editor, live: boolean) {
  const [classes, noun, verdict] = [editor.classes.value, NOUNS[editor.kind], editor.verdict.value];
  if (verdict && "cause" in verdict) return `This ${noun} could not be read. ${verdict.cause}`;
  if (classes.length === 0) return "Start by naming a class.";
  if (sizeOf(classes) === 0) return `Now give each class a ${noun} or a few.`;
  if (live && editor.kind === "sounds") return "Listening…";
  return editor.trial.value ? "…" : `Try a ${noun}.`;
}

/** Its words change only when the answer does, so a screen reader can follow a device. */
export function Answer({ editor, live }: Props & { live: boolean }) {
  const verdict = verdictOf(editor);
  const best = verdict && editor.classOf(verdict.best);
  const busy = !live && (editor.verdict.stale.value || editor.classifier.lesson.stale.value);
  return (
    <p class="answer live" role="status" aria-busy={busy} data-testid="answer">
      {verdict && best ? (
        <strong class={verdict.familiar ? "" : "unfamiliar"}>
          {verdict.familiar ? best.name : "None of these"}
        </strong>
      ) : (
        <span class="quiet">{hintFor(editor, live)}</span>
      )}
    </p>
  );
}

export function ForeignTrial({ editor }: Props) {
  if (!verdictOf(editor)?.foreign) return null;
  return (
    <p class="warning" role="status">
      This does not look like English, so the answer may be poor. {languageAdvice()}
    </p>
  );
}

function Share({ editor, device, of }: Props & { device?: Device; of: Class }) {
  const verdict = verdictOf(editor);
  const probability = verdict?.probabilities.get(of.id);
  const hasTrial = useComputed(() => editor.trial.value !== undefined).value;
  return (
    <li class={verdict?.familiar && verdict.best === of.id ? "best" : ""} data-testid="share">
      <span class="name">{of.name}</span>
      <span class="figure">{probability === undefined ? "" : share(probability)}</span>
      <span class="bar">
        <i style={{ scale: `${probability ?? 0} 1` }} />
      </span>
      {device?.on.value ? (
        <RecordButton device={device} of={of} />
      ) : (
        <Button
          label="It’s this"
          about={of.name}
          icon="plus"
          disabled={!hasTrial}
          onClick={() => editor.teachTrial(of.name)}
        />
      )}
    </li>
  );
}

/** In the classes' own order, so that a button never moves from under a finger. */
export function Shares({ editor, device }: Props & { device?: Device }) {
  return (
    <ul class="list shares" aria-label="The probability of each class">
      {editor.classes.value.map((each) => (
        <Share key={each.id} editor={editor} device={device} of={each} />
      ))}
    </ul>
  );
}

/** While the answer is `live` they stay through a pause, or all below them would jump. */
export function Nearest({ editor, live }: Props & { live: boolean }) {
  const shown = useRef<Id[]>([]);
  shown.current = verdictOf(editor)?.nearest ?? (live ? shown.current : []);
  const found = shown.current.flatMap((id) => {
    const example = editor.app.projectStore.examples.get(id);
    const owner = editor.classes.value.find(({ examples }) => examples.includes(id));
    return example && owner ? { example, owner } : [];
  });
  if (found.length === 0) return null;
  return (
    <div>
      <h2 class="minor">It is most like</h2>
      <ul class={`nearest ${editor.kind}`} data-testid="nearest">
        {found.map(({ example, owner }) => (
          <li key={example.id}>
            <Thumbnail
              example={example}
              label={`a ${NOUNS[editor.kind]} of ${quoted(owner.name)}`}
            />
            <span class="quiet">{owner.name}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
