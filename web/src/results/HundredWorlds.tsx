import { useState } from "preact/hooks";
import { brief, percentTick } from "../ui/format";
import { type Frame, Plot, type Point } from "../ui/Plot";
import { spread } from "../ui/spread";
import { Accuracy } from "./Accuracy";
import { type Family, familyOf, inColourOfFamily, Legend, Mark } from "./marks";
import { type Row, rowsOf } from "./rows";
import type { Results } from "./summary";

const WORLDS = 100;

/** The name leaves out the neuron, which its colour already shows. */
const shortName = (name: string) => name.replace(/^Neuron, | vote/g, "");

const finalOf = ({ ours, published }: Row) => (ours ?? published)?.accuracy ?? 0;
const isReplay = ({ method }: Row) => ["derpp", "other"].includes(familyOf(method));

const DASHES = [undefined, "6 4", "1 4"];
const NAMES_WIDTH = 116;
const NAME_HEIGHT = 13;

/** Curves of one colour differ in their dashes. */
function dashesOf(row: string, family: Family, rows: Row[]) {
  const kin = rows.filter(({ method }) => familyOf(method) === family);
  return DASHES[kin.findIndex((it) => it.row === row) % DASHES.length];
}

/** Each curve's name, at its end. */
function Names({ rows, frame: { y, right, bottom } }: { rows: Row[]; frame: Frame }) {
  const ends = rows.map((row) => y(row.ours?.curve?.at(-1) ?? finalOf(row)));
  const places = spread(ends, NAME_HEIGHT, bottom);
  return rows.map(({ row, method, name }, at) => (
    <g key={row} style={inColourOfFamily(familyOf(method))}>
      <path class="curve leader" d={`M${right + 9} ${ends[at]}L${right + 18} ${places[at]}`} />
      <text class="note curve-name" x={right + 21} y={places[at]} dy="0.32em">
        {shortName(name)}
      </text>
    </g>
  ));
}

function Curves({ rows, world }: { rows: Row[]; world: number }) {
  const all = rows
    .flatMap((row) => [...(row.ours?.curve ?? []), row.published?.accuracy ?? []])
    .flat();
  const [lowest, highest] = [Math.min(...all), Math.max(...all)];
  const margin = (highest - lowest) / 20;
  return (
    <Plot
      label="Accuracy over the worlds seen so far. The table gives the figures."
      height={340}
      roomOnRight={NAMES_WIDTH}
      x={{ domain: [0, WORLDS], format: String }}
      y={{
        domain: [lowest - margin, highest + margin],
        format: percentTick,
      }}
      xTitle="worlds seen"
    >
      {(frame) => {
        const { x, y, top, bottom, path } = frame;
        return (
          <>
            <line class="rule" x1={x(world)} x2={x(world)} y1={top} y2={bottom} />
            {rows.map(({ row, method, ours, published }) => {
              const family = familyOf(method);
              const curve = ours?.curve?.map((accuracy, at): Point => [at + 1, accuracy]) ?? [];
              const here = curve[world - 1];
              return (
                <g key={row} style={inColourOfFamily(family)}>
                  <path
                    class="curve thin"
                    d={path(curve)}
                    stroke-dasharray={dashesOf(row, family, rows)}
                  />
                  {published && (
                    <Mark published family={family} x={x(WORLDS)} y={y(published.accuracy)} />
                  )}
                  {here && <Mark family={family} x={x(world)} y={y(here[1])} />}
                </g>
              );
            })}
            <Names rows={rows} frame={frame} />
          </>
        );
      }}
    </Plot>
  );
}

/** The article's Figure 7 and Table 2. */
export function HundredWorlds({ results }: { results: Results }) {
  const [world, setWorld] = useState(WORLDS / 2);
  const [withReplay, setWithReplay] = useState(true);
  const rows = rowsOf(results, "permuted-mnist", WORLDS).sort((a, b) => finalOf(b) - finalOf(a));

  return (
    <div class="result">
      <div class="result-head">
        <label class="check">
          <input type="checkbox" checked={withReplay} onChange={() => setWithReplay(!withReplay)} />
          Plot replay too
        </label>
        <Legend families={["plus", "paper", "lookup", "derpp", "other"]} />
      </div>
      <Curves rows={rows.filter((row) => withReplay || !isReplay(row))} world={world} />
      <label class="controls">
        <span class="quiet">Worlds seen</span>
        <input
          type="range"
          min={1}
          max={WORLDS}
          value={world}
          onInput={(event) => setWorld(event.currentTarget.valueAsNumber)}
        />
      </label>
      <table class="table" aria-label="Accuracy on a hundred worlds">
        <thead>
          <tr>
            <th scope="col">Method</th>
            <th scope="col">Stores</th>
            <th scope="col">After {world}</th>
            <th scope="col">At the end</th>
            <th scope="col">Article</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ row, name, ours, published }) => {
            const floats = (ours ?? published)?.floats;
            const accuracy = ours?.curve?.[world - 1];
            return (
              <tr key={row}>
                <th scope="row">{name}</th>
                <td>{floats && brief(floats)}</td>
                <td>
                  <Accuracy figures={accuracy === undefined ? undefined : { accuracy }} />
                </td>
                <td>
                  <Accuracy figures={ours} />
                </td>
                <td class="quiet">
                  <Accuracy figures={published} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
