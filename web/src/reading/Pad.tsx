import "./pad.css";
import type { TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import type { Drawing } from "./drawing";
import { Ink } from "./Ink";

type PadEvent = TargetedPointerEvent<HTMLDivElement>;

/** A captured pointer may leave the pad. Its ink stays on the edge, where it can be seen. */
function locate({ clientX, clientY }: PointerEvent, pad: DOMRect) {
  const clamp = (share: number) => 100 * Math.min(Math.max(share, 0), 1);
  return [clamp((clientX - pad.x) / pad.width), clamp((clientY - pad.y) / pad.height)] as const;
}

export function Pad({ drawing }: { drawing: Drawing }) {
  /** The pointer that is drawing. A second finger or a resting palm is ignored. */
  const pen = useRef<number | undefined>(undefined);
  const strokes = drawing.strokes.value;

  function press(event: PadEvent) {
    if (pen.current !== undefined || event.button !== 0) return;
    pen.current = event.pointerId;
    event.currentTarget.setPointerCapture(event.pointerId);
    drawing.begin(locate(event, event.currentTarget.getBoundingClientRect()));
  }

  function move(event: PadEvent) {
    if (event.pointerId !== pen.current) return;
    // Browsers send one event a frame; the points between keep a quick curve round.
    const between = event.getCoalescedEvents?.() ?? [];
    const pad = event.currentTarget.getBoundingClientRect();
    drawing.extend((between.length > 0 ? between : [event]).map((each) => locate(each, pad)));
  }

  function lift(event: PadEvent) {
    if (event.pointerId !== pen.current) return;
    pen.current = undefined;
    drawing.finish();
  }

  return (
    <div
      class="pad"
      data-testid="pad"
      role="img"
      aria-label="Drawing pad. The sample digits after it draw for you."
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={lift}
      onPointerCancel={lift}
    >
      {strokes.length === 0 && <span>Draw a digit</span>}
      <Ink strokes={strokes} />
    </div>
  );
}
