import { useComputed } from "@preact/signals";
import { Button } from "../../ui/Button";
import { percent, quoted } from "../../ui/format";
import type { Camera } from "../camera";
import { type Class, NOUNS, sizeOf } from "../project/project";
import type { Workshop } from "../workshop";
import { RecordButton } from "./RecordButton";
import { Thumbnail } from "./Thumbnail";

interface Props {
  workshop: Workshop;
}

function verdictOf({ verdict: { value } }: Workshop) {
  return value && "best" in value ? value : undefined;
}

/** Rounding must not claim a certainty that the neuron never has. */
function share(probability: number) {
  if (probability < 0.01) return "<1%";
  return probability > 0.99 ? ">99%" : percent(probability);
}

function hintFor(workshop: Workshop) {
  const [classes, noun, verdict] = [
    workshop.classes.value,
    NOUNS[workshop.kind],
    workshop.verdict.value,
  ];
  if (verdict && "cause" in verdict) return `This ${noun} could not be read. ${verdict.cause}`;
  if (classes.length === 0) return "Start by naming a class.";
  if (sizeOf(classes) === 0) return `Now give each class a ${noun} or a few.`;
  return workshop.trial.value ? "…" : `Try a ${noun}.`;
}

/** Its words change only when the answer does, so a screen reader can follow a camera. */
export function Answer({ workshop, live }: Props & { live: boolean }) {
  const verdict = verdictOf(workshop);
  const best = verdict && workshop.classOf(verdict.best);
  const busy = !live && (workshop.verdict.stale.value || workshop.pupil.lesson.stale.value);
  return (
    <p class="answer live" role="status" aria-busy={busy} data-testid="answer">
      {verdict && best ? (
        <strong class={verdict.familiar ? "" : "unfamiliar"}>
          {verdict.familiar ? best.name : "None of these"}
        </strong>
      ) : (
        <span class="quiet">{hintFor(workshop)}</span>
      )}
    </p>
  );
}

function Share({ workshop, camera, of }: Props & { camera: Camera; of: Class }) {
  const verdict = verdictOf(workshop);
  const probability = verdict?.probabilities.get(of.id);
  const hasTrial = useComputed(() => workshop.trial.value !== undefined).value;
  return (
    <li class={verdict?.familiar && verdict.best === of.id ? "best" : ""} data-testid="share">
      <span class="name">{of.name}</span>
      <span class="figure">{probability === undefined ? "" : share(probability)}</span>
      <span class="bar">
        <i style={{ scale: `${probability ?? 0} 1` }} />
      </span>
      {camera.on.value ? (
        <RecordButton camera={camera} of={of} />
      ) : (
        <Button
          label="It’s this"
          about={of.name}
          icon="plus"
          disabled={!hasTrial}
          onClick={() => workshop.teachTrial(of.name)}
        />
      )}
    </li>
  );
}

/** In the classes' own order, so that a button never moves from under a finger. */
export function Shares({ workshop, camera }: Props & { camera: Camera }) {
  return (
    <ul class="list shares" aria-label="The probability of each class">
      {workshop.classes.value.map((each) => (
        <Share key={each.id} workshop={workshop} camera={camera} of={each} />
      ))}
    </ul>
  );
}

export function Nearest({ workshop }: Props) {
  const found = (verdictOf(workshop)?.nearest ?? []).flatMap((id) => {
    const example = workshop.desk.notebook.examples.get(id);
    const owner = workshop.classes.value.find(({ examples }) => examples.includes(id));
    return example && owner ? { example, owner } : [];
  });
  if (found.length === 0) return null;
  return (
    <div>
      <h2 class="minor">It is most like</h2>
      <ul class={`nearest ${workshop.kind}`} data-testid="nearest">
        {found.map(({ example, owner }) => (
          <li key={example.id}>
            <Thumbnail
              example={example}
              label={`A ${NOUNS[workshop.kind]} of ${quoted(owner.name)}`}
            />
            <span class="quiet">{owner.name}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
