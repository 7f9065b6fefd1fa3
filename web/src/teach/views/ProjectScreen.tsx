import "./project.css";
import { useCallback, useEffect, useMemo, useRef } from "preact/hooks";
import { HistoryBar } from "../../history/HistoryBar";
import { movesOf } from "../../history/history";
import type { App } from "../app";
import { Camera } from "../camera";
import { Editor } from "../editor";
import { labelInBulk, saveProject } from "../exports";
import type { Offered } from "../files/gather";
import { redoStep, set, undoStep } from "../project/edits";
import { LONGEST_NAME, type Project, tidy } from "../project/project";
import { Advice } from "./Advice";
import { Classes } from "./Classes";
import { useDrops } from "./drops";
import { ExportPanel } from "./ExportPanel";
import { StorageTrouble } from "./Messages";
import { TryPanel } from "./TryPanel";

function Header({ editor }: { editor: Editor }) {
  const { name } = editor.project.value;
  const { unsaved, saveError } = editor.app.projectStore;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = `${name} · Teach the Atlas neuron`;
  }, [name]);
  // The button that opened this screen is gone, so the keyboard's focus needs a new place.
  useEffect(() => heading.current?.focus(), []);
  function rename(field: HTMLInputElement) {
    field.value = tidy(field.value) || name;
    editor.edit(set({ name: field.value }));
  }
  return (
    <header>
      <a href="#projects">← Projects</a>
      <h1 ref={heading} tabIndex={-1}>
        <input
          key={name}
          aria-label="The project’s name"
          defaultValue={name}
          maxLength={LONGEST_NAME}
          onChange={({ currentTarget }) => rename(currentTarget)}
        />
      </h1>
      <span class="quiet" data-testid="stored">
        {saveError.value ? "Not saved" : unsaved.value ? "Saving…" : "Saved"}
      </span>
    </header>
  );
}

/** In a field, these keys belong to its text. */
function useUndoKeys(editor: Editor) {
  useEffect(() => {
    function press(event: KeyboardEvent) {
      const typing = document.activeElement?.matches("input, textarea");
      if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      editor.edit(event.shiftKey ? redoStep : undoStep);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [editor]);
}

export function ProjectScreen({ app, project }: { app: App; project: Project }) {
  // The page makes this component anew for each project.
  const editor = useMemo(() => new Editor(app, project), [app]);
  const camera = useMemo(() => new Camera(editor), [editor]);
  useEffect(
    () => () => {
      camera.stop();
      editor.close();
    },
    [editor, camera],
  );
  const take = useCallback(
    (offered: Promise<Offered[]>, zone?: string) => {
      if (zone === "bulk") void labelInBulk(editor, offered);
      else void editor.addFiles(offered, zone ? Number(zone) : undefined);
    },
    [editor],
  );
  useDrops(take);
  useUndoKeys(editor);
  return (
    <div class="project">
      <Header editor={editor} />
      <StorageTrouble app={app} onSave={() => saveProject(editor)} />
      <TryPanel editor={editor} camera={camera} />
      <div class="lessons">
        <Classes editor={editor} />
        <Advice editor={editor} />
        <ExportPanel editor={editor} />
        <HistoryBar
          moves={movesOf(project.history)}
          about="a change"
          onUndo={() => editor.edit(undoStep)}
          onRedo={() => editor.edit(redoStep)}
        />
      </div>
    </div>
  );
}
