import "./history.css";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../ui/Button";
import type { Moves } from "./history";

interface Props {
  moves: Moves;
  /** What Undo applies to, for screen readers. */
  about: string;
  onUndo: () => void;
  onRedo: () => void;
}

/** When a button deletes its own row, the keyboard's focus is lost. It moves to Undo. */
function useLostFocus() {
  const bar = useRef<HTMLDivElement>(null);
  const focused = useRef<Element | null>(null);
  useEffect(() => {
    const note = () => {
      const { activeElement } = document;
      focused.current = bar.current?.parentElement?.contains(activeElement) ? activeElement : null;
    };
    addEventListener("focusin", note);
    return () => removeEventListener("focusin", note);
  }, []);
  useEffect(() => {
    if (focused.current?.isConnected !== false) return;
    bar.current?.querySelector("button")?.focus({ preventScroll: true });
  });
  return bar;
}

/** Says what was last done, and stays on the screen while any of its parent does. */
export function HistoryBar({ moves, about, onUndo, onRedo }: Props) {
  const bar = useLostFocus();
  const { undo, redo } = moves;
  return (
    <div class="history-bar" ref={bar}>
      <Button label="Undo" about={about} icon="undo" disabled={!undo} onClick={onUndo} />
      <Button compact label="Redo" about={about} icon="redo" disabled={!redo} onClick={onRedo} />
      <p role="status" class="quiet" data-testid="last-step">
        {redo ? `Undone: ${redo}` : (undo ?? "Every change here can be undone.")}
      </p>
    </div>
  );
}
