import { LEVELS } from "./levels";
import type { Studio } from "./studio";

const MEASURES = [
  ["accuracy", "Accuracy"],
  ["miou", "Mean IoU"],
] as const;

export function ScoresFigure({ studio }: { studio: Studio }) {
  const report = studio.report.value;
  if (!report) {
    const due = !studio.playing.value && studio.progress.value.step > 0;
    return (
      <p class="waiting scores-waiting">
        {due ? "Scoring…" : "The scores come when training pauses or ends."}
      </p>
    );
  }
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
