import { useComputed } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Button } from "../../ui/Button";
import type { Editor } from "../editor";
import { exportNeuron, labelInBulk, saveProject } from "../exports";
import { acceptedFor, Choose } from "./Choose";
import { StoragePromise } from "./Messages";

function Bulk({ editor, disabled }: { editor: Editor; disabled: boolean }) {
  const lines = useRef<HTMLTextAreaElement>(null);
  const ofSentences = editor.kind === "sentences";
  const label = labelInBulk.bind(undefined, editor);
  const labelLines = () =>
    label([{ path: "The lines.txt", file: new File([lines.current?.value ?? ""], "") }]);
  return (
    <li data-drop="bulk">
      <p>
        <b>Label many at once.</b>{" "}
        <span class="quiet">
          Your rows come back with the answers beside them, and nothing is learned from them.
        </span>
      </p>
      {ofSentences && (
        <textarea
          ref={lines}
          rows={2}
          aria-label="Sentences to label, one a line"
          placeholder="Paste lines"
        />
      )}
      <div class="controls">
        {ofSentences && <Button label="Label the lines" disabled={disabled} onClick={labelLines} />}
        <Choose
          label="Label files"
          disabled={disabled}
          accept={acceptedFor(editor.kind)}
          onFiles={label}
        />
        {!ofSentences && (
          <Choose folder label="Label a folder" disabled={disabled} onFiles={label} />
        )}
      </div>
    </li>
  );
}

export function ExportPanel({ editor }: { editor: Editor }) {
  // A neuron that is still learning would go out without some of its lessons.
  const disabled = useComputed(() => {
    const lesson = editor.classifier.lesson.value;
    return !lesson?.canAnswer || lesson.waiting > 0;
  }).value;
  return (
    <section aria-labelledby="take-away">
      <h2 id="take-away">Take it with you</h2>
      <StoragePromise />
      <ul class="list take-away">
        <li>
          <p>
            <b>The project.</b>{" "}
            <span class="quiet">
              A zip with a folder for each class, and any pile. It opens on this page, on any
              device.
            </span>
          </p>
          <div class="controls">
            <Button label="Save the project" icon="download" onClick={() => saveProject(editor)} />
          </div>
        </li>
        <li>
          <p>
            <b>The neuron.</b>{" "}
            <span class="quiet">
              An .atlas file, which gives this page’s answers in the atlas command, Python and
              JavaScript.
            </span>
          </p>
          <div class="controls">
            <Button
              label="Export with programs"
              icon="download"
              disabled={disabled}
              onClick={() => exportNeuron(editor, true)}
            />
            <Button
              label="Only the .atlas file"
              disabled={disabled}
              onClick={() => exportNeuron(editor, false)}
            />
          </div>
        </li>
        <Bulk editor={editor} disabled={disabled} />
      </ul>
    </section>
  );
}
