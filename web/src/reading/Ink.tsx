import type { Stroke } from "atlas-neuron";

/** The line to its own first point makes a stroke of one point show as a dot. */
const trace = (stroke: Stroke) => `M${stroke[0]}L${stroke.join(" ")}`;

export function Ink({ strokes }: { strokes: Stroke[] }) {
  return (
    <svg class="ink" viewBox="0 0 100 100" aria-hidden="true">
      <path d={strokes.map(trace).join("")} />
    </svg>
  );
}
