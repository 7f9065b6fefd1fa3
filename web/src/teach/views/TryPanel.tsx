import "./try.css";
import { useState } from "preact/hooks";
import { NameForm } from "../../pad-lessons/NameForm";
import { Failure } from "../../ui/Failure";
import { megabytes } from "../../ui/format";
import type { Camera } from "../camera";
import type { Editor } from "../editor";
import { tidy } from "../project/project";
import { Answer, Nearest, Shares } from "./Answer";
import { DrawingInput } from "./DrawingInput";
import { SentenceInput } from "./SentenceInput";
import { Viewfinder } from "./Viewfinder";

function ModelState({ editor: { classifier } }: { editor: Editor }) {
  const loading = classifier.loading.value;
  if (loading.state === "failed") {
    return (
      <Failure
        what="The model is not running."
        cause={loading.cause}
        onRetry={() => classifier.start()}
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

export function TryPanel({ editor, camera }: { editor: Editor; camera: Camera }) {
  const [added, setAdded] = useState(0);
  function addClass(name: string) {
    editor.addClass(tidy(name));
    setAdded(added + 1);
  }
  return (
    <section class={`try ${editor.kind}`} aria-label="Try it and teach it">
      <div class="stage">
        {editor.kind === "photos" && <Viewfinder editor={editor} camera={camera} />}
        {editor.kind === "sentences" && <SentenceInput editor={editor} />}
        {editor.kind === "drawings" && <DrawingInput editor={editor} />}
        <Answer editor={editor} live={camera.on.value} />
      </div>
      <ModelState editor={editor} />
      <Shares editor={editor} camera={camera} />
      {/* Made anew for each name, which empties the field and keeps the focus in it. */}
      <NameForm
        key={added}
        label="A new class"
        action="Add class"
        initial={added ? "" : undefined}
        onName={addClass}
      />
      <Nearest editor={editor} />
    </section>
  );
}
