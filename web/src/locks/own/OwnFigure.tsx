import "./own.css";
import { useSignal } from "@preact/signals";
import { HistoryBar } from "../../history/HistoryBar";
import type { Id } from "../../store/kept";
import { Button } from "../../ui/Button";
import { FileButton, FilesButton } from "../../ui/FileButton";
import { percent } from "../../ui/format";
import { Select } from "../../ui/Select";
import { Slider } from "../Slider";
import { Easel } from "./Easel";
import { Parses } from "./Parses";
import { BACKGROUND, BLANK, type Photo } from "./painting";
import type { Studio } from "./studio";
import { Things } from "./Things";

interface Props {
  studio: Studio;
}

function ChooseExample({ studio, label }: Props & { label: string }) {
  return (
    <FileButton
      label={label}
      primary={!studio.painting.value.example}
      icon="picture"
      accept="image/*"
      disabled={!!studio.job.value}
      onFile={(file) => studio.chooseExample(file)}
    />
  );
}

function Painter({ studio, photo }: Props & { photo: Photo }) {
  const { parts, strokes } = studio.painting.value;
  /** None for the eraser. */
  const choice = useSignal<Id | undefined>(parts[1]?.id ?? BACKGROUND);
  const size = useSignal(0.06);
  const erasing = choice.value === undefined;
  // Undo may have taken the chosen part away.
  const part = erasing ? undefined : (parts.find(({ id }) => id === choice.value) ?? parts.at(-1));
  return (
    <div class="halves">
      <div class="stack">
        <Easel studio={studio} photo={photo} part={part} size={size.value} />
        <div class="controls brush">
          <Slider
            label="Brush"
            value={size.value}
            min={0.01}
            max={0.2}
            step={0.01}
            format={percent}
            onInput={(value) => {
              size.value = value;
            }}
          />
          <label>
            <input
              type="radio"
              name="paint"
              checked={erasing}
              onChange={() => {
                choice.value = undefined;
              }}
            />
            Eraser
          </label>
        </div>
      </div>
      <div class="stack">
        <Things studio={studio} chosen={part?.id} choice={choice} />
        <p class="quiet">
          {strokes.some((stroke) => stroke.part === BACKGROUND)
            ? "Only what is painted counts, so a few strokes on each part will do. Cover every kind of background."
            : "All that is unpainted counts as background. Paint some background too, and a few strokes on each part will do."}
        </p>
        <div class="controls">
          <ChooseExample studio={studio} label="Change the picture" />
          <Button
            deletes
            label="Start over"
            icon="restart"
            onClick={() => studio.edit("Started over.", () => BLANK)}
          />
        </div>
      </div>
    </div>
  );
}

function Encoder({ studio }: Props) {
  const bytes = studio.offeredBytes.value;
  if (!bytes) {
    return (
      <p class="quiet">
        This site does not serve DINOv2, so the small encoder learns your picture. It suits plain
        pictures that are much alike.
      </p>
    );
  }
  return (
    <Select
      label="Encoder"
      value={studio.wantsPretrained.value}
      choices={[true, false]}
      nameOf={(pretrained) =>
        pretrained ? `DINOv2 (${Math.round(bytes / 1e6)} MB, once)` : "Small (no download)"
      }
      onChange={(pretrained) => {
        studio.wantsPretrained.value = pretrained;
      }}
    />
  );
}

function Parser({ studio }: Props) {
  const [busy, outcome] = [!!studio.job.value, studio.outcome.value];
  const painted = studio.painting.value.strokes.some(
    ({ part = BACKGROUND }) => part !== BACKGROUND,
  );
  return (
    <div class="controls parser">
      <FilesButton
        multiple
        label="Add other pictures"
        icon="plus"
        accept="image/*"
        disabled={busy}
        onFiles={(files) => studio.addOthers(files)}
      />
      <Encoder studio={studio} />
      <Button primary label="Parse" disabled={busy || !painted} onClick={() => studio.parse()} />
      <Button
        label="Download masks"
        icon="download"
        disabled={busy || !studio.complete.value}
        onClick={() => outcome && studio.downloadMasks(outcome)}
      />
    </div>
  );
}

function Status({ studio }: Props) {
  const [job, problem] = [studio.job.value, studio.problem.value];
  const unkept = studio.store.failure.value?.cause;
  const behind = studio.outcome.value && !studio.complete.value;
  return (
    <div class="own-status">
      {job && (
        <div class="controls" aria-busy="true">
          <label>
            {job.what}… <progress key={job.done === undefined} value={job.done} />
          </label>
          <Button slight label="Stop" onClick={() => studio.stop()} />
        </div>
      )}
      {!job && behind && <p class="quiet">The parses are not up to date.</p>}
      {problem && (
        <p class="failure" role="alert">
          <strong>{problem}</strong>
        </p>
      )}
      {unkept && (
        <div class="failure" role="alert">
          <p>
            <strong>{unkept}</strong> New changes are kept only while this tab stays open.
          </p>
          <Button label="Try again" about="to store them" onClick={() => studio.store.save()} />
        </div>
      )}
    </div>
  );
}

export function OwnFigure({ studio }: Props) {
  if (!studio.store.projects.value) return <div class="waiting">Looking for your work…</div>;
  const { example } = studio.painting.value;
  const moves = studio.moves.value;
  return (
    <div class="stack own">
      {example ? (
        <>
          <Painter key={example.id} studio={studio} photo={example} />
          <Parser studio={studio} />
        </>
      ) : (
        <div class="waiting">
          <p>Begin with one picture, on which you will paint the parts.</p>
          <div class="controls">
            <ChooseExample studio={studio} label="Choose a picture" />
            <Button label="Use drawn faces" onClick={() => studio.useDrawnFaces()} />
          </div>
        </div>
      )}
      <Status studio={studio} />
      {example && <Parses studio={studio} />}
      {(moves.undo ?? moves.redo) && (
        <HistoryBar
          moves={moves}
          about="in your painting"
          onUndo={studio.undo}
          onRedo={studio.redo}
        />
      )}
    </div>
  );
}
