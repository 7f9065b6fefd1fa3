import "./try.css";
import { useState } from "preact/hooks";
import { NameForm } from "../../pad-lessons/NameForm";
import { Camera } from "../devices/camera";
import type { Device } from "../devices/device";
import { Microphone } from "../devices/microphone";
import type { Editor } from "../editor";
import { tidy } from "../project/project";
import { Answer, ForeignTrial, Nearest, Shares } from "./Answer";
import { DrawingInput } from "./DrawingInput";
import { Model } from "./Model";
import { SentenceInput } from "./SentenceInput";
import { SoundInput } from "./SoundInput";
import { Viewfinder } from "./Viewfinder";

export function TryPanel({ editor, device }: { editor: Editor; device?: Device }) {
  const [added, setAdded] = useState(0);
  const live = !!device?.on.value;
  function addClass(name: string) {
    editor.addClass(tidy(name));
    setAdded(added + 1);
  }
  return (
    <section class={`try ${editor.kind}`} aria-label="Try it and teach it">
      <div class="stage">
        {device instanceof Camera && <Viewfinder editor={editor} camera={device} />}
        {device instanceof Microphone && <SoundInput editor={editor} microphone={device} />}
        {editor.kind === "sentences" && <SentenceInput editor={editor} />}
        {editor.kind === "drawings" && <DrawingInput editor={editor} />}
        <Answer editor={editor} live={live} />
      </div>
      <ForeignTrial editor={editor} />
      <Model editor={editor} />
      <Shares editor={editor} device={device} />
      {/* Made anew for each name, which empties the field and keeps the focus in it. */}
      <NameForm
        key={added}
        label="A new class"
        action="Add class"
        initial={added ? "" : undefined}
        onName={addClass}
      />
      <Nearest editor={editor} live={live} />
    </section>
  );
}
