import "./scores.css";
import type { Answer, RankedClass } from "atlas-neuron";
import { percent, withMinus } from "../ui/format";

/** What a score is the sum of. Only some opened neurons have a shared covariance. */
function partsOf(ranked?: RankedClass) {
  const parts = { chart: ranked?.chart.score ?? 0, landmark: ranked?.landmark.score ?? 0 };
  return Object.entries(ranked?.shared ? { ...parts, shared: ranked.shared } : parts);
}

function Bar({ ranked, worst }: { ranked: RankedClass; worst: number }) {
  const parts = partsOf(ranked);
  const text = parts.map(([name, score]) => `${name} ${withMinus(score)}`).join(", ");
  return (
    <span class="bar" role="img" aria-label={text} title={text}>
      {parts.map(([name, score]) => (
        <span key={name} class={`${name}-part`} style={{ width: percent(score / worst, 1) }} />
      ))}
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
        {partsOf(answer?.ranking.at(-1)).map(([name]) => (
          <span key={name} class="key">
            <i class={`${name}-part`} /> {name}
          </span>
        ))}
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
