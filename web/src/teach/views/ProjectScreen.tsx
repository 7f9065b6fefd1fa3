import "./project.css";
import { useCallback, useEffect, useMemo, useRef } from "preact/hooks";
import { HistoryBar } from "../../history/HistoryBar";
import { movesOf } from "../../history/history";
import { type App, addressOf, PILE } from "../app";
import { Camera } from "../devices/camera";
import { Microphone } from "../devices/microphone";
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
import { PileCard } from "./PileCard";
import { NoPile, PilePanel } from "./PilePanel";
import { TryPanel } from "./TryPanel";

function Header({ editor, ofPile }: { editor: Editor; ofPile: boolean }) {
  const address = addressOf(editor.project.value);
  const { name } = editor.project.value;
  const { unsaved, failure } = editor.app.projectStore;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = `${name} · Teach the Atlas neuron`;
  }, [name]);
  // The button that opened this screen is gone, so the keyboard's focus needs a new place.
  useEffect(() => heading.current?.focus(), [ofPile]);
  function rename(field: HTMLInputElement) {
    field.value = tidy(field.value) || name;
    editor.edit(set({ name: field.value }));
  }
  return (
    <header>
      {ofPile ? <a href={address}>← Classes</a> : <a href="#projects">← Projects</a>}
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
        {failure.value ? "Not saved" : unsaved.value ? "Saving…" : "Saved"}
      </span>
      {!ofPile && editor.kind !== "drawings" && (
        <a href={address + PILE} aria-label="Label a pile">
          Pile →
        </a>
      )}
    </header>
  );
}

/** In a field, these keys belong to its text. */
function useUndoKeys(editor: Editor) {
  useEffect(() => {
    function press(event: KeyboardEvent) {
      const typing = document.activeElement?.matches("input:not([type=range]), textarea, dialog *");
      if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      editor.edit(event.shiftKey ? redoStep : undoStep);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [editor]);
}

function deviceFor(editor: Editor) {
  if (editor.kind === "photos") return new Camera(editor);
  return editor.kind === "sounds" ? new Microphone(editor) : undefined;
}

export function ProjectScreen({
  app,
  project,
  ofPile,
}: {
  app: App;
  project: Project;
  ofPile: boolean;
}) {
  // The page makes this component anew for each project.
  const editor = useMemo(() => new Editor(app, project), [app]);
  const device = useMemo(() => deviceFor(editor), [editor]);
  useEffect(
    () => () => {
      device?.stop();
      void editor.close();
    },
    [editor, device],
  );
  useEffect(() => {
    if (ofPile) device?.stop();
  }, [device, ofPile]);
  const take = useCallback(
    (offered: Promise<Offered[]>, zone?: string) => {
      if (ofPile) void editor.openPile(offered);
      else if (zone === "bulk") void labelInBulk(editor, offered);
      else void editor.addFiles(offered, zone ? Number(zone) : undefined);
    },
    [editor, ofPile],
  );
  useDrops(take);
  useUndoKeys(editor);
  const { pile } = project.history.present;
  return (
    <div class="project">
      <Header editor={editor} ofPile={ofPile} />
      <StorageTrouble app={app} onSave={() => saveProject(editor)} />
      {ofPile ? pile && <PileCard editor={editor} /> : <TryPanel editor={editor} device={device} />}
      <div class={ofPile && !pile ? "lessons alone" : "lessons"}>
        {!ofPile && <Classes editor={editor} />}
        {ofPile && (pile ? <PilePanel editor={editor} pile={pile} /> : <NoPile editor={editor} />)}
        {(!ofPile || pile) && <Advice editor={editor} />}
        {!ofPile && <ExportPanel editor={editor} />}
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
