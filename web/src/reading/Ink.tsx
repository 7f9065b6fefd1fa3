import type { Stroke } from "atlas-neuron";
import { pathOf } from "../ui/strokes";

export function Ink({ strokes }: { strokes: Stroke[] }) {
  return (
    <svg class="ink" viewBox="0 0 100 100" aria-hidden="true">
      <path d={pathOf(strokes)} />
    </svg>
  );
}
