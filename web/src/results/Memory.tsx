import type { TargetedPointerEvent } from "preact";
import { useState } from "preact/hooks";
import { brief, percent, percentTick } from "../ui/format";
import { type Frame, Plot, type Point } from "../ui/Plot";
import { Select } from "../ui/Select";
import { type Family, familyOf, inColourOfFamily, Legend, Mark } from "./marks";
import { BENCHMARKS, CIFARS, lookUp, type Row, rowsOf } from "./rows";
import type { Figures, Results } from "./summary";

/** How far below the best accuracy the plot reaches. */
const ZOOMS = { "The best methods": 0.15, "All methods": 1 };
const MARGIN = 0.02;
type Zoom = keyof typeof ZOOMS;

const pointOf = (figures?: Figures): Point | undefined =>
  figures?.floats ? [figures.floats, figures.accuracy] : undefined;

const inWords = (figures?: Figures) =>
  figures
    ? percent(figures.accuracy, 1) +
      (figures.floats ? ` with ${brief(figures.floats)} numbers` : "")
    : "none";

interface PointsProps {
  rows: Row[];
  chosen?: Row;
  frame: Frame;
  onChoose: (row: string) => void;
}

function Points({ rows, chosen, frame, onChoose }: PointsProps) {
  const { x, y, left, right, top, bottom } = frame;
  const marks = rows
    .flatMap((row) =>
      [row.published, row.ours].flatMap((figures) => {
        const point = pointOf(figures);
        return point
          ? { row, x: x(point[0]), y: y(point[1]), published: figures !== row.ours }
          : [];
      }),
    )
    .filter((mark) => mark.y <= bottom);

  function chooseNearest({ clientX, clientY, currentTarget }: TargetedPointerEvent<SVGElement>) {
    const box = currentTarget.getBoundingClientRect();
    const distance = (mark: { x: number; y: number }) =>
      Math.hypot(box.x + mark.x - left - clientX, box.y + mark.y - top - clientY);
    const [nearest] = marks.toSorted((a, b) => distance(a) - distance(b));
    if (nearest) onChoose(nearest.row.row);
  }

  // Joint training is labelled, or it would look like the best continual learner.
  const named = [...new Set([chosen?.row, "joint"])].flatMap(
    (wanted) => marks.findLast(({ row }) => row.row === wanted) ?? [],
  );
  return (
    <>
      {(["lookup", "derpp", "lda"] as const).map((method) => {
        const points = marks
          .filter(
            (mark) =>
              mark.row.method === method && !mark.published && !mark.row.row.includes("pixels"),
          )
          .sort((a, b) => a.x - b.x)
          .map((mark) => [mark.x, mark.y]);
        return (
          <polyline
            key={method}
            class="curve thin"
            style={inColourOfFamily(method)}
            points={points.join(" ")}
          />
        );
      })}
      {marks.map(({ row, ...mark }) => (
        <Mark
          key={row.row + mark.published}
          row={row.row}
          family={familyOf(row.method)}
          {...mark}
        />
      ))}
      {named.map(({ row, x, y }) => {
        const side = x > (left + right) / 2 ? -1 : 1;
        return (
          <text
            key={row.row}
            class={row === chosen ? "note" : undefined}
            x={x + 12 * side}
            y={y}
            dy="0.32em"
            text-anchor={side > 0 ? "start" : "end"}
          >
            {row.name}
          </text>
        );
      })}
      <rect
        x={left}
        y={top}
        width={right - left}
        height={bottom - top}
        fill="transparent"
        onPointerMove={chooseNearest}
        onPointerDown={chooseNearest}
      />
    </>
  );
}

interface Props {
  results: Results;
  titles: Record<string, string>;
  families: Family[];
  firstZoom: Zoom;
}

/** Accuracy against what each method stores. */
function MemoryPlot({ results, titles, families, firstZoom }: Props) {
  const benchmarks = Object.keys(titles);
  const [benchmark, setBenchmark] = useState(benchmarks[0] ?? "");
  const [zoom, setZoom] = useState(firstZoom);
  const [wanted, setWanted] = useState("atlas-plus");
  // Pointing does not set this, or the plot would move under the pointer.
  const [picked, setPicked] = useState(wanted);
  const rows = rowsOf(results, benchmark);
  const chosen = rows.find(({ row }) => row === wanted) ?? rows[0];
  const points = rows
    .flatMap((row) => [pointOf(row.ours), pointOf(row.published)])
    .filter((it) => !!it);
  const [floats, accuracies] = [points.map((it) => it[0]), points.map((it) => it[1])];
  const best = Math.min(Math.max(...accuracies) + 0.01, 1);
  // A method picked from the list is in view, however far behind it is.
  const { ours, published } = lookUp(results, benchmark, picked);
  const ofPicked = [ours, published].flatMap((it) => it?.accuracy ?? []);
  const floor = Math.min(best - ZOOMS[zoom], Math.min(...ofPicked) - MARGIN);
  const worst = Math.max(Math.min(...accuracies) - MARGIN, floor);

  function pick(row: string) {
    setWanted(row);
    setPicked(row);
  }
  /** In another benchmark, the method that was last pointed at may be out of view. */
  function turnTo(next: string) {
    setBenchmark(next);
    setPicked(wanted);
  }

  return (
    <div class="result">
      <div class="result-head">
        <Select
          label="Benchmark"
          value={benchmark}
          choices={benchmarks}
          nameOf={(it) => titles[it] ?? it}
          onChange={turnTo}
        />
        <Select
          label="Show"
          value={zoom}
          choices={Object.keys(ZOOMS) as Zoom[]}
          nameOf={String}
          onChange={setZoom}
        />
        <Legend families={families} />
      </div>
      <Plot
        label={`Accuracy against numbers stored on ${titles[benchmark]}. The list of methods below gives each one's figures.`}
        height={360}
        x={{
          domain: [Math.min(...floats) / 1.4, Math.max(...floats) * 1.2],
          log: true,
          format: brief,
        }}
        y={{ domain: [worst, best], format: percentTick }}
        xTitle="numbers stored"
      >
        {(frame) => <Points rows={rows} chosen={chosen} frame={frame} onChoose={setWanted} />}
      </Plot>
      <div class="result-head">
        <Select
          label="Method"
          value={chosen?.row ?? ""}
          choices={rows.map(({ row }) => row)}
          nameOf={(row) => rows.find((it) => it.row === row)?.name ?? row}
          onChange={pick}
        />
        <p data-testid="readout">
          <span class="quiet">Ours:</span> {inWords(chosen?.ours)}
          <br />
          <span class="quiet">Published:</span> {inWords(chosen?.published)}
          {rows.some((row) => row.onTestSet) && (
            <>
              <br />
              <span class="quiet">Ours on the test set:</span> {inWords(chosen?.onTestSet)}
            </>
          )}
        </p>
      </div>
    </div>
  );
}

/** The article's Figure 6. */
export const Memory = ({ results }: { results: Results }) => (
  <MemoryPlot
    results={results}
    titles={BENCHMARKS}
    families={["plus", "paper", "lookup", "derpp", "other"]}
    firstZoom="The best methods"
  />
);

/** Its Figure 10. */
export const MemoryOnPhotographs = ({ results }: { results: Results }) => (
  <MemoryPlot
    results={results}
    titles={CIFARS}
    families={["plus", "paper", "lookup", "lda", "other"]}
    firstZoom="All methods"
  />
);
