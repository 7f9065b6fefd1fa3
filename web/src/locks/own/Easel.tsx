import { useSignal } from "@preact/signals";
import type { TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { percent, quoted } from "../../ui/format";
import { noGestures } from "../../ui/gestures";
import { drawStrokes } from "./brush";
import { Picture } from "./Picture";
import { type Part, type Photo, type Point, paint } from "./painting";
import type { Studio } from "./studio";

const CANVAS_SIDE = 900;
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  studio: Studio;
  photo: Photo;
  /** None for the eraser. */
  part: Part | undefined;
  /** Of the brush, as a share of the picture's longer side. */
  size: number;
}

/** The example, with the paint on it. */
export function Easel({ studio, photo, part, size }: Props) {
  const { strokes, parts } = studio.painting.value;
  const tall = photo.height / photo.width;
  const width = size * Math.max(tall, 1);
  const canvas = useRef<HTMLCanvasElement>(null);
  const brush = useSignal<Point>([0.5, tall / 2]);
  /** Of the stroke under way. */
  const points = useSignal<Point[]>();
  const wet = points.value && { part: part?.id, width, points: points.value };
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (pen) drawStrokes(pen, wet ? [...strokes, wet] : strokes, parts);
  });

  function moveTo(to: Point) {
    brush.value = to;
    points.value &&= [...points.value, to];
  }
  function lift() {
    if (!points.value) return;
    const stroke = { part: part?.id, width, points: points.value };
    points.value = undefined;
    studio.edit(part ? `Painted ${quoted(part.name)}.` : "Erased.", paint(photo.id, stroke));
  }
  function follow({ clientX, clientY, currentTarget, isPrimary }: TargetedPointerEvent<Element>) {
    const box = currentTarget.getBoundingClientRect();
    if (isPrimary) moveTo([(clientX - box.x) / box.width, (clientY - box.y) / box.width]);
  }
  function press(event: TargetedPointerEvent<Element>) {
    if (!event.isPrimary || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    lift();
    points.value = [];
    follow(event);
  }
  function onKeyDown(event: KeyboardEvent) {
    const arrow = ARROWS[event.key];
    const [x, y] = brush.value;
    const along = (from: number, way: number, most: number) =>
      Math.min(Math.max(from + (way * width) / 2, 0), most);
    if (arrow) moveTo([along(x, arrow[0], 1), along(y, arrow[1], tall)]);
    else if (event.key !== " " && event.key !== "Enter") return;
    else if (points.value) lift();
    else points.value = [brush.value];
    event.preventDefault();
  }

  const [x, y] = brush.value;
  return (
    <div class="easel">
      <Picture studio={studio} photo={photo}>
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it takes the arrow keys */}
        <canvas
          ref={canvas}
          width={Math.ceil(CANVAS_SIDE / Math.max(tall, 1))}
          height={Math.ceil(CANVAS_SIDE * Math.min(tall, 1))}
          role="application"
          aria-label="The picture to paint. Arrow keys move the brush, and Space lowers and lifts it."
          data-testid="easel"
          tabIndex={0}
          onPointerDown={press}
          onPointerMove={follow}
          onLostPointerCapture={({ isPrimary }) => isPrimary && lift()}
          onTouchStart={noGestures}
          onKeyDown={onKeyDown}
          onBlur={lift}
        />
        <i style={{ left: percent(x, 2), top: percent(y / tall, 2), width: percent(width, 2) }} />
      </Picture>
      <p class="quiet keys">Arrow keys move the brush. Space lowers and lifts it.</p>
    </div>
  );
}
