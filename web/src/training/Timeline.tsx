import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { count } from "../ui/format";
import { type Axis, type Frame, Plot } from "../ui/Plot";
import { type History, WINDOW } from "./history";
import { inColourOf } from "./world-colours";

interface Props {
  label: string;
  history: History;
  y: Axis;
  children: (frame: Frame) => ComponentChildren;
}

/** A plot over the latest batches, with each world's stretch tinted and named. */
export function Timeline({ label, history: { shown, worlds }, y, children }: Props) {
  const clip = useId();
  // A short run is spread out, so that single steps can be told apart.
  const to = Math.max(shown + 2, WINDOW / 3);
  const from = Math.max(to - WINDOW, 0);

  return (
    <Plot
      label={label}
      height={180}
      x={{ domain: [from, to], format: count }}
      y={y}
      xTitle="batches shown"
    >
      {(frame) => (
        <>
          <clipPath id={clip}>
            <rect x={frame.x(from)} width="100%" height="100%" />
          </clipPath>
          {worlds.map(({ start }, world) => {
            const left = frame.x(Math.max(start, from));
            const width = frame.x(worlds[world + 1]?.start ?? to) - left;
            if (width <= 0) return null;
            return (
              <g key={world} style={inColourOf(world)}>
                <rect
                  class="stretch"
                  x={left}
                  y={frame.top}
                  width={width}
                  height={frame.bottom - frame.top}
                />
                <text class="note" x={left} y={frame.top - 6}>
                  {width > 52 && "World "}
                  {width > 8 && world + 1}
                </text>
              </g>
            );
          })}
          <g clip-path={`url(#${clip})`}>{children(frame)}</g>
        </>
      )}
    </Plot>
  );
}
