import { useSignal, useSignalEffect } from "@preact/signals";
import type { Stroke } from "atlas-neuron";
import { useMemo } from "preact/hooks";
import { Drawing } from "../../reading/drawing";
import { Pad } from "../../reading/Pad";
import { Button } from "../../ui/Button";
import type { Editor } from "../editor";
import { exampleOf } from "../project/project";

type Point = Stroke[number];

const STEP = 10;
const MOVES: Partial<Record<string, Point>> = {
  ArrowLeft: [-STEP, 0],
  ArrowRight: [STEP, 0],
  ArrowUp: [0, -STEP],
  ArrowDown: [0, STEP],
  Home: [-STEP, -STEP],
  PageUp: [STEP, -STEP],
  End: [-STEP, STEP],
  PageDown: [STEP, STEP],
};
const KEYS =
  "Arrows move the pen, and Space puts it down or lifts it. Home, End and the Page keys go diagonally.";

/** A drawing that has been taught stays until the next stroke, which starts a new one. */
class Sheet extends Drawing {
  readonly #editor: Editor;

  constructor(editor: Editor) {
    super();
    this.#editor = editor;
  }

  override begin(point: Point) {
    const { taught, trial } = this.#editor;
    if (taught.value && taught.value === trial.value) this.clear();
    super.begin(point);
  }
}

export function DrawingInput({ editor }: { editor: Editor }) {
  const sheet = useMemo(() => new Sheet(editor), [editor]);
  const pen = useSignal({ at: [50, 50] as Point, down: false });
  useSignalEffect(() => {
    const [strokes, picture] = [sheet.strokes.value, sheet.picture.value];
    if (picture?.file === editor.trial.peek()?.content && picture) return;
    const content = picture?.file ?? (strokes[0] && strokes);
    editor.trial.value = content && exampleOf(content);
  });
  // A picture that was dropped or pasted.
  useSignalEffect(() => {
    const file = editor.trial.value?.content;
    if (file instanceof Blob && file !== sheet.picture.peek()?.file)
      sheet.replace([], { file, digit: new Float32Array() });
  });

  function lift() {
    pen.value = { ...pen.value, down: false };
  }
  function press(event: KeyboardEvent) {
    const { at, down } = pen.value;
    const move = MOVES[event.key];
    if (!move && event.key !== " ") return;
    event.preventDefault();
    const within = (value: number) => Math.min(Math.max(value, STEP), 100 - STEP);
    const next: Point = move ? [within(at[0] + move[0]), within(at[1] + move[1])] : at;
    if (move && down) sheet.extend([next]);
    if (!move && !down) sheet.begin(at);
    pen.value = { at: next, down: move ? down : !down };
  }

  const { at, down } = pen.value;
  return (
    <>
      <div
        class="keyed-pad"
        role="application"
        aria-label={`Drawing pad. ${KEYS}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it is drawn on with the keys
        tabIndex={0}
        onKeyDown={press}
        onBlur={lift}
      >
        <Pad drawing={sheet} prompt="Draw here" label="Your drawing" testId="pad" />
        <i class={down ? "pen down" : "pen"} style={{ left: `${at[0]}%`, top: `${at[1]}%` }} />
        <p class="keys quiet">{KEYS}</p>
      </div>
      <div class="controls">
        <Button
          label="Undo stroke"
          icon="undo"
          disabled={!sheet.canUndo.value}
          onClick={() => sheet.undo()}
        />
        <Button
          label="Clear"
          icon="clear"
          disabled={!sheet.sketch.value}
          onClick={() => sheet.clear()}
        />
      </div>
    </>
  );
}
