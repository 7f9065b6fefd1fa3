import "./scores.css";
import type { Answer, RankedClass } from "atlas-neuron";
import { percent, withMinus } from "../ui/format";

function Bar({ ranked, worst }: { ranked: RankedClass; worst: number }) {
  const parts = `chart ${withMinus(ranked.chart.score)}, landmark ${withMinus(ranked.landmark.score)}`;
  return (
    <span class="bar" role="img" aria-label={parts} title={parts}>
      <span class="chart-part" style={{ width: percent(ranked.chart.score / worst, 1) }} />
      <span class="landmark-part" style={{ width: percent(ranked.landmark.score / worst, 1) }} />
    </span>
  );
}

/** Rows keep the labels' order, not the ranking's, so that nothing jumps under a moving pen. */
export function Scores({ labels, answer }: { labels: string[]; answer: Answer | undefined }) {
  const worst = answer?.ranking.at(-1)?.score || -1;
  return (
    <div class="scores">
      <p>
        <span class="heading">Scores</span>
        <span class="key">
          <i class="chart-part" /> chart
        </span>
        <span class="key">
          <i class="landmark-part" /> landmark
        </span>
      </p>
      <table aria-label="Scores" data-testid="scores">
        <tbody>
          {labels.map((label) => {
            const ranked = answer?.ranking.find((each) => each.label === label);
            return (
              <tr key={label} class={label === answer?.label ? "best" : undefined}>
                <th scope="row">
                  <span class="class-name">{label}</span>
                </th>
                <td>
                  {ranked ? <Bar ranked={ranked} worst={worst} /> : <span class="bar empty" />}
                </td>
                <td>{ranked && withMinus(ranked.score)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
