import "./try.css";
import { useState } from "preact/hooks";
import { NameForm } from "../../pad-lessons/NameForm";
import type { Camera } from "../camera";
import type { Editor } from "../editor";
import { tidy } from "../project/project";
import { Answer, ForeignTrial, Nearest, Shares } from "./Answer";
import { DrawingInput } from "./DrawingInput";
import { Model } from "./Model";
import { SentenceInput } from "./SentenceInput";
import { Viewfinder } from "./Viewfinder";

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
      <ForeignTrial editor={editor} />
      <Model editor={editor} />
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
