import "./plot.css";
import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import { line } from "d3-shape";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export type Point = [x: number, y: number];

export interface Axis {
  domain: [number, number];
  format: (tick: number) => string;
  log?: boolean;
  /** By default round numbers, as many as there is room for. */
  ticks?: number[];
}

type Scale = ScaleContinuousNumeric<number, number>;

/** What a plot's marks need to place themselves. */
export interface Frame {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
  path: (points: Point[]) => string;
}

interface Props {
  /** What the plot shows, for screen readers. */
  label: string;
  /** In pixels, unless a style sheet sets `--plot-height`. */
  height: number;
  x: Axis;
  y: Axis;
  xTitle?: string;
  /** Pixels to leave free for labels. */
  roomOnRight?: number;
  children: (frame: Frame) => ComponentChildren;
}

const MARGIN = { top: 20, right: 16, bottom: 22, left: 42 };
const TITLE_HEIGHT = 18;

function lay({ domain, log, ticks }: Axis, range: [number, number], room: number) {
  const scale: Scale = (log ? scaleLog : scaleLinear)(domain, range);
  // A logarithmic scale offers nine ticks a decade, and names only those that it has room for.
  const named = scale.tickFormat(room);
  return { scale, ticks: ticks ?? scale.ticks(room).filter((tick) => named(tick) !== "") };
}

function useSize() {
  const box = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<DOMRectReadOnly>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSize(entry?.contentRect));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return { box, width: size?.width ?? 0, height: size?.height ?? 0 };
}

/** Axes at the container's true width, so that text keeps its size on a phone. */
export function Plot({ label, height: usual, xTitle, roomOnRight = 0, children, ...axes }: Props) {
  const { box, width, height } = useSize();
  const { top } = MARGIN;
  const left = axes.y.ticks?.length === 0 ? MARGIN.right : MARGIN.left;
  const right = width - MARGIN.right - roomOnRight;
  const bottom = height - MARGIN.bottom - (xTitle ? TITLE_HEIGHT : 0);
  const { scale: x, ticks: xTicks } = lay(axes.x, [left, right], (width - roomOnRight) / 90);
  const { scale: y, ticks: yTicks } = lay(axes.y, [bottom, top], 4);
  const path = (points: Point[]) =>
    line().digits(1)(points.map((point) => [x(point[0]), y(point[1])])) ?? "";

  return (
    <div class="plot" ref={box} style={{ height: `var(--plot-height, ${usual}px)` }}>
      {width > 0 && (
        <svg role="img" aria-label={label}>
          {yTicks.map((tick) => (
            <g key={tick} class="tick" transform={`translate(0 ${y(tick)})`}>
              <line x1={left} x2={right} />
              <text x={left - 6} dy="0.32em" text-anchor="end">
                {axes.y.format(tick)}
              </text>
            </g>
          ))}
          {xTicks.map((tick) => (
            <text key={tick} x={x(tick)} y={bottom + 16} text-anchor="middle">
              {axes.x.format(tick)}
            </text>
          ))}
          <text x={right} y={height - 4} text-anchor="end">
            {xTitle}
          </text>
          {children({ x, y, left, right, top, bottom, path })}
        </svg>
      )}
    </div>
  );
}
