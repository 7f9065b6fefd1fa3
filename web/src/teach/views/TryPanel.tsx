import "./try.css";
import { useState } from "preact/hooks";
import { NameForm } from "../../teaching/NameForm";
import { Failure } from "../../ui/Failure";
import { megabytes } from "../../ui/format";
import type { Camera } from "../camera";
import { tidy } from "../project/project";
import type { Workshop } from "../workshop";
import { Answer, Nearest, Shares } from "./Answer";
import { DrawingInput } from "./DrawingInput";
import { SentenceInput } from "./SentenceInput";
import { Viewfinder } from "./Viewfinder";

function ModelState({ workshop: { pupil } }: { workshop: Workshop }) {
  const loading = pupil.loading.value;
  if (loading.state === "failed") {
    return (
      <Failure
        what="The model is not running."
        cause={loading.cause}
        onRetry={() => pupil.start()}
      />
    );
  }
  if (loading.state !== "loading") return null;
  const { loaded, total } = loading;
  const downloading = loaded < total;
  return (
    <label class="progress quiet" aria-busy="true">
      {downloading
        ? `Downloading the model, once: ${megabytes(loaded)} of ${megabytes(total)}`
        : "Starting the model…"}
      <progress value={downloading ? loaded / total : undefined} />
    </label>
  );
}

export function TryPanel({ workshop, camera }: { workshop: Workshop; camera: Camera }) {
  const [added, setAdded] = useState(0);
  function addClass(name: string) {
    workshop.addClass(tidy(name));
    setAdded(added + 1);
  }
  return (
    <section class={`try ${workshop.kind}`} aria-label="Try it and teach it">
      <div class="stage">
        {workshop.kind === "photos" && <Viewfinder workshop={workshop} camera={camera} />}
        {workshop.kind === "sentences" && <SentenceInput workshop={workshop} />}
        {workshop.kind === "drawings" && <DrawingInput workshop={workshop} />}
        <Answer workshop={workshop} live={camera.on.value} />
      </div>
      <ModelState workshop={workshop} />
      <Shares workshop={workshop} camera={camera} />
      {/* Made anew for each name, which empties the field and keeps the focus in it. */}
      <NameForm
        key={added}
        label="A new class"
        action="Add class"
        initial={added ? "" : undefined}
        onName={addClass}
      />
      <Nearest workshop={workshop} />
    </section>
  );
}
