// Strokes on a canvas, for the eye and as labels.
import type { Segmentation } from "atlas-neuron/locks";
import { UNPAINTED } from "./hierarchy";
import type { BrushStroke, Painting, Part } from "./painting";

type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export function newPen(width: number, height: number) {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("out of memory");
  return pen;
}

/** On a cleared canvas. A stroke of any other part erases. */
export function drawStrokes(pen: Pen, strokes: BrushStroke[], parts: Part[]) {
  const { width: scale, height } = pen.canvas;
  pen.clearRect(0, 0, scale, height);
  for (const { part, width, points } of strokes) {
    const colour = parts.find(({ id }) => id === part)?.colour;
    pen.globalCompositeOperation = colour ? "source-over" : "destination-out";
    pen.strokeStyle = colour ?? "black";
    Object.assign(pen, { lineWidth: width * scale, lineCap: "round", lineJoin: "round" });
    pen.beginPath();
    // Browsers draw nothing for a line without length, as a tap is.
    for (const [x, y] of points.slice(0, 1)) pen.moveTo(x * scale + 0.01, y * scale);
    for (const [x, y] of points) pen.lineTo(x * scale, y * scale);
    pen.stroke();
  }
}

/** Until some background is painted, all that is unpainted is background. */
export function labelsOf(painting: Painting, width: number, height: number): Segmentation {
  const pen = newPen(width, height);
  const ids = new Uint8Array(width * height).fill(UNPAINTED);
  // One part at a time, since colours blend at their edges.
  for (const [place, part] of painting.parts.entries()) {
    drawStrokes(pen, painting.strokes, [part]);
    const { data } = pen.getImageData(0, 0, width, height);
    for (let at = 0; at < ids.length; at++) if ((data[4 * at + 3] ?? 0) > 127) ids[at] = place;
  }
  if (!ids.some((id) => id !== 0 && id !== UNPAINTED)) throw new Error("no part is painted");
  return {
    ids: ids.includes(0) ? ids : ids.map((id) => (id === UNPAINTED ? 0 : id)),
    width,
    height,
  };
}
