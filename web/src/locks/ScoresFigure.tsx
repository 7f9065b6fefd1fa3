import type { Report } from "atlas-neuron/locks";
import { Live } from "../ui/Live";
import { LEVELS, swatchOf } from "./levels";
import { conditions, verdict } from "./sentences";
import { Tile } from "./Tile";
import type { Trainer } from "./trainer";

const MEASURES = [
  ["accuracy", "Accuracy"],
  ["miou", "Mean IoU"],
] as const;

/** One face, with the answers that the table's rows stand for. */
function Specimen({ trainer }: { trainer: Trainer }) {
  const parse = trainer.parse.value;
  const background = trainer.truth.value?.classes[0];
  const turn = { rotate: `${-(trainer.viewing.value.rotate ?? 0)}deg` };
  return (
    <Live stale={trainer.lags(trainer.parse) || trainer.truth.stale.value} class="levels specimen">
      <div>
        <Tile shown={parse?.seen} label="The unseen face" />
        Unseen face
      </div>
      <div>
        <div class="turnable" style={background && swatchOf(background)}>
          <div style={turn}>
            <Tile shown={trainer.truth.value} label="Its true labels on level 1" />
          </div>
        </div>
        True labels
      </div>
      <div>
        <Tile shown={parse?.levels[0]} label="The machine’s labels on level 1" />
        The machine
      </div>
      <div>
        <Tile shown={trainer.lesson.value?.levels[0]} label="The example’s labels on level 1" />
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

function Scores({ trainer }: { trainer: Trainer }) {
  const [scored, stale] = [trainer.scored.value, trainer.scored.stale.value];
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

export function ScoresFigure({ trainer }: { trainer: Trainer }) {
  return (
    <div class="stack">
      <Specimen trainer={trainer} />
      <Scores trainer={trainer} />
    </div>
  );
}
