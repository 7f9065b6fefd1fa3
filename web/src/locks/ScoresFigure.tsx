import type { Report } from "atlas-neuron/locks";
import { Live } from "../ui/Live";
import { LEVELS, swatchOf } from "./levels";
import { conditions, verdict } from "./sentences";
import type { Studio } from "./studio";
import { Tile } from "./Tile";

const MEASURES = [
  ["accuracy", "Accuracy"],
  ["miou", "Mean IoU"],
] as const;

/** One face, with the answers that the table's rows stand for. */
function Specimen({ studio }: { studio: Studio }) {
  const parse = studio.parse.value;
  const background = studio.truth.value?.classes[0];
  const turn = { rotate: `${-(studio.viewing.value.rotate ?? 0)}deg` };
  return (
    <Live stale={studio.lags(studio.parse) || studio.truth.stale.value} class="levels specimen">
      <div>
        <Tile shown={parse?.seen} label="The unseen face" />
        Unseen face
      </div>
      <div>
        <div class="turnable" style={background && swatchOf(background)}>
          <div style={turn}>
            <Tile shown={studio.truth.value} label="Its true labels on level 1" />
          </div>
        </div>
        True labels
      </div>
      <div>
        <Tile shown={parse?.levels[0]} label="The machine’s labels on level 1" />
        The machine
      </div>
      <div>
        <Tile shown={studio.lesson.value?.levels[0]} label="The example’s labels on level 1" />
        Copying
      </div>
    </Live>
  );
}

function Tables({ report }: { report: Report }) {
  const { majority, copy, noAgreement } = report.controls;
  const rows = Object.entries({
    "The machine": report,
    "No agreement": noAgreement,
    Copying: copy,
    Majority: majority,
  });
  return (
    <div class="halves">
      {MEASURES.map(([measure, title]) => (
        <table key={measure} class="table scores-table" data-testid={measure}>
          <thead>
            <tr>
              <th scope="col">{title}, %</th>
              {LEVELS.map((level) => (
                <th key={level} scope="col">
                  L{level}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([name, scores]) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {LEVELS.map((level) => (
                  <td key={level}>{(100 * (scores[measure][level - 1] ?? 0)).toFixed(1)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}

function Scores({ studio }: { studio: Studio }) {
  const [scored, stale] = [studio.scored.value, studio.scored.stale.value];
  if (!scored) {
    return (
      <p class="waiting scores-waiting">
        {stale ? "Scoring…" : "The scores come when training pauses or ends."}
      </p>
    );
  }
  const { report, step, viewing } = scored;
  return (
    <>
      <p class="quiet" data-testid="conditions">
        {conditions(report.pictures, step, viewing)} {stale && <b>Scoring anew…</b>}
      </p>
      <Live stale={stale} class="stack">
        <Tables report={report} />
        <p class="finding" data-testid="verdict">
          {verdict(report)}
        </p>
      </Live>
    </>
  );
}

export function ScoresFigure({ studio }: { studio: Studio }) {
  return (
    <div class="stack">
      <Specimen studio={studio} />
      <Scores studio={studio} />
    </div>
  );
}
