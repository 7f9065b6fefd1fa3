import "./pad.css";
import type { TargetedPointerEvent } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { noGestures } from "../ui/gestures";
import type { Drawing } from "./drawing";
import { Ink } from "./Ink";

type PadEvent = TargetedPointerEvent<HTMLDivElement>;

/** A captured pointer may leave the pad. Its ink stays on the edge, where it can be seen. */
function locate({ clientX, clientY }: PointerEvent, pad: DOMRect) {
  const clamp = (share: number) => 100 * Math.min(Math.max(share, 0), 1);
  return [clamp((clientX - pad.x) / pad.width), clamp((clientY - pad.y) / pad.height)] as const;
}

function Picture({ file }: { file: Blob }) {
  const address = useMemo(() => URL.createObjectURL(file), [file]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return <img src={address} alt="" />;
}

interface Props {
  drawing: Drawing;
  prompt: string;
  label?: string;
  testId: string;
}

const LABEL = "Drawing pad. A sample digit or a picture can stand in for a drawing.";

export function Pad({ drawing, prompt, label = LABEL, testId }: Props) {
  /** The pointer that is drawing. A second finger or a resting palm is ignored. */
  const pen = useRef<number | undefined>(undefined);
  const picture = drawing.picture.value;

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
      data-testid={testId}
      role="img"
      aria-label={label}
      onTouchStart={noGestures}
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={lift}
      onPointerCancel={lift}
    >
      {!drawing.sketch.value && <span>{prompt}</span>}
      {picture && <Picture file={picture.file} />}
      <Ink strokes={drawing.strokes.value} />
    </div>
  );
}
