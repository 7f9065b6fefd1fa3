import type { ComponentChildren } from "preact";
import { brief } from "../ui/format";
import { type Axis, type Frame, Plot } from "../ui/Plot";
import { inColourOf } from "../ui/world-colours";
import { lengthOf, stretchesOf } from "./plan";
import type { Run } from "./run";

interface Props {
  label: string;
  run: Run;
  y: Axis;
  height: number;
  /** Marks are placed by the number of batches shown. */
  children: (frame: Frame) => ComponentChildren;
}

/** A plot over the whole plan, with each world's stretch tinted and named. */
export function Timeline({ label, run, y, height, children }: Props) {
  const plan = run.plan.value;
  const length = lengthOf(plan);
  const images = (batches: number) =>
    brief(Number((batches * run.limits.batchSize).toPrecision(2)));
  return (
    <Plot
      label={label}
      height={height}
      x={{ domain: [0, length], ticks: [0], format: images }}
      y={y}
    >
      {(frame) => (
        <>
          {stretchesOf(plan).map(({ world, start, batches }) => {
            const { x, top, bottom } = frame;
            const width = x(start + batches) - x(start);
            return (
              <g key={start} style={inColourOf(world)}>
                <rect class="stretch" x={x(start)} y={top} width={width} height={bottom - top} />
                <text class="note" x={x(start) + width / 2} y={top - 6} text-anchor="middle">
                  {width > 56 && "World "}
                  {width > 8 && world + 1}
                </text>
              </g>
            );
          })}
          <text x={frame.right} y={frame.bottom + 16} text-anchor="end">
            {images(length)} images
          </text>
          {children(frame)}
        </>
      )}
    </Plot>
  );
}
