import "./plot.css";
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export type Point = [x: number, y: number];

export interface Axis {
  domain: [number, number];
  format: (tick: number) => string;
}

/** What a plot's marks need to place themselves. */
export interface Frame {
  x: ScaleLinear<number, number>;
  y: ScaleLinear<number, number>;
  top: number;
  bottom: number;
  path: (points: Point[]) => string;
}

interface Props {
  /** What the plot shows, for those who cannot see it. */
  label: string;
  height: number;
  x: Axis;
  y: Axis;
  xTitle?: string;
  children: (frame: Frame) => ComponentChildren;
}

const MARGIN = { top: 20, right: 16, bottom: 22, left: 38 };
const TITLE_HEIGHT = 18;

function useWidth() {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return { box, width };
}

/** Axes at the container's true width, so that text keeps its size on a phone. */
export function Plot({ label, height, xTitle, children, ...axes }: Props) {
  const { box, width } = useWidth();
  const { top, left } = MARGIN;
  const right = width - MARGIN.right;
  const bottom = height - MARGIN.bottom - (xTitle ? TITLE_HEIGHT : 0);
  const x = scaleLinear(axes.x.domain, [left, right]);
  const y = scaleLinear(axes.y.domain, [bottom, top]).nice(4);
  const path = (points: Point[]) =>
    line().digits(1)(points.map((point) => [x(point[0]), y(point[1])])) ?? "";

  return (
    <div class="plot" ref={box} style={{ height: `${height}px` }}>
      {width > 0 && (
        <svg role="img" aria-label={label}>
          {y.ticks(4).map((tick) => (
            <g key={tick} class="tick" transform={`translate(0 ${y(tick)})`}>
              <line x1={left} x2={right} />
              <text x={left - 6} dy="0.32em" text-anchor="end">
                {axes.y.format(tick)}
              </text>
            </g>
          ))}
          {x.ticks(width / 90).map((tick) => (
            <text key={tick} x={x(tick)} y={bottom + 16} text-anchor="middle">
              {axes.x.format(tick)}
            </text>
          ))}
          <text x={right} y={height - 4} text-anchor="end">
            {xTitle}
          </text>
          {children({ x, y, top, bottom, path })}
        </svg>
      )}
    </div>
  );
}
