import { useState } from "preact/hooks";
import { withSign } from "../ui/format";
import { Plot } from "../ui/Plot";
import { Select } from "../ui/Select";
import { Legend, Mark } from "./marks";
import { BENCHMARKS, type Benchmark, benchmarks, leadOver, nameOfRow } from "./rows";
import { type Results, RIVALS } from "./summary";

const SERIES = [
  { name: "published", row: "atlas", source: "published", family: "paper" },
  { name: "paper", row: "atlas", source: "ours", family: "paper" },
  { name: "plus", row: "atlas-plus", source: "ours", family: "plus" },
] as const;

function leadsOn(results: Results, benchmark: Benchmark, rival: string) {
  return SERIES.flatMap((series) => {
    const lead = leadOver(results, benchmark, series.row, rival)[series.source];
    return lead === undefined ? [] : { ...series, lead: 100 * lead };
  });
}

/** The article's Figure 5, against a rival of the visitor's choice. */
export function Leads({ results }: { results: Results }) {
  const [rival, setRival] = useState<string>(RIVALS[0]);
  const lines = benchmarks.map((benchmark) => {
    const leads = leadsOn(results, benchmark, rival);
    const figures = leads.map(({ name, lead }) => `${name} ${withSign(lead)}`).join(", ");
    return { name: BENCHMARKS[benchmark], leads, figures };
  });
  const all = lines.flatMap(({ leads }) => leads.map(({ lead }) => lead));
  const domain: [number, number] = [
    Math.floor(Math.min(0, ...all) - 0.2),
    Math.ceil(Math.max(0, ...all) + 0.2),
  ];

  return (
    <div class="result">
      <div class="result-head">
        <Select
          label="Rival"
          value={rival}
          choices={RIVALS}
          nameOf={nameOfRow}
          onChange={setRival}
        />
        <Legend families={["plus", "paper"]} />
      </div>
      <Plot
        label={lines.map(({ name, figures }) => `${name}: ${figures}.`).join(" ")}
        height={400}
        x={{ domain, format: (tick) => (tick === 0 ? "level" : withSign(tick)) }}
        y={{ domain: [lines.length - 0.6, -0.3], ticks: [], format: String }}
        xTitle="points ahead of the rival"
      >
        {({ x, y, left, right, top, bottom }) => (
          <>
            <line class="rule" x1={x(0)} x2={x(0)} y1={top} y2={bottom} />
            {lines.map(({ name, leads, figures }, line) => (
              <g key={name} class="tick" transform={`translate(0 ${y(line)})`} data-testid="lead">
                <line x1={left} x2={right} />
                {leads.map(({ name, lead }) => (
                  <path key={name} class="stem" d={`M${x(0)} 0H${x(lead)}`} />
                ))}
                <text class="note" x={left} y={-13}>
                  {name}
                </text>
                <text class="figures" x={right} y={right > 520 ? -13 : 21} text-anchor="end">
                  {figures}
                </text>
                {leads.map(({ name, lead, family, source }) => (
                  <Mark
                    key={name}
                    family={family}
                    x={x(lead)}
                    y={0}
                    published={source !== "ours"}
                  />
                ))}
              </g>
            ))}
          </>
        )}
      </Plot>
    </div>
  );
}
