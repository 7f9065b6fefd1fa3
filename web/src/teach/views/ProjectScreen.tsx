import "./project.css";
import { useCallback, useEffect, useMemo, useRef } from "preact/hooks";
import { HistoryBar } from "../../history/HistoryBar";
import { movesOf } from "../../history/history";
import { Camera } from "../camera";
import type { Desk } from "../desk";
import { labelInBulk, saveProject } from "../exports";
import type { Offered } from "../files/gather";
import { redoStep, set, undoStep } from "../project/edits";
import { LONGEST_NAME, type Project, tidy } from "../project/project";
import { Workshop } from "../workshop";
import { Advice } from "./Advice";
import { Classes } from "./Classes";
import { useDrops } from "./drops";
import { StorageTrouble } from "./Messages";
import { TakeAway } from "./TakeAway";
import { TryPanel } from "./TryPanel";

function Header({ workshop }: { workshop: Workshop }) {
  const { name } = workshop.project.value;
  const { unsaved, trouble } = workshop.desk.notebook;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = `${name} · Teach the Atlas neuron`;
  }, [name]);
  // The button that led here is gone, and the keyboard would start from nowhere.
  useEffect(() => heading.current?.focus(), []);
  function rename(field: HTMLInputElement) {
    field.value = tidy(field.value) || name;
    workshop.edit(set({ name: field.value }));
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
        {trouble.value ? "Not saved" : unsaved.value ? "Saving…" : "Saved"}
      </span>
    </header>
  );
}

/** In a field, these keys belong to its text. */
function useUndoKeys(workshop: Workshop) {
  useEffect(() => {
    function press(event: KeyboardEvent) {
      const typing = document.activeElement?.matches("input, textarea");
      if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      workshop.edit(event.shiftKey ? redoStep : undoStep);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [workshop]);
}

export function ProjectScreen({ desk, project }: { desk: Desk; project: Project }) {
  // The page makes this component anew for each project.
  const workshop = useMemo(() => new Workshop(desk, project), [desk]);
  const camera = useMemo(() => new Camera(workshop), [workshop]);
  useEffect(
    () => () => {
      camera.stop();
      workshop.close();
    },
    [workshop, camera],
  );
  const take = useCallback(
    (offered: Promise<Offered[]>, zone?: string) => {
      if (zone === "bulk") void labelInBulk(workshop, offered);
      else void workshop.addFiles(offered, zone ? Number(zone) : undefined);
    },
    [workshop],
  );
  useDrops(take);
  useUndoKeys(workshop);
  return (
    <div class="project">
      <Header workshop={workshop} />
      <StorageTrouble desk={desk} onSave={() => saveProject(workshop)} />
      <TryPanel workshop={workshop} camera={camera} />
      <div class="lessons">
        <Classes workshop={workshop} />
        <Advice workshop={workshop} />
        <TakeAway workshop={workshop} />
        <HistoryBar
          moves={movesOf(project.history)}
          about="a change"
          onUndo={() => workshop.edit(undoStep)}
          onRedo={() => workshop.edit(redoStep)}
        />
      </div>
    </div>
  );
}
