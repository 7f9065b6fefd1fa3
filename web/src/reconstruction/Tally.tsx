import { withMinus } from "../ui/format";
import type { Pair } from "./comparison";
import { nameOfTerm, totalOf } from "./standing";

/** Every term of the vote for both classes, with the better of each marked. */
export function Tally({ pair }: { pair: Pair }) {
  const rows = Object.keys(pair[0].terms).map((term) => ({
    name: `For ${nameOfTerm(term)}`,
    scores: pair.map(({ terms }) => terms[term]?.score ?? 0),
  }));
  return (
    <table class="table tally" data-testid="evidence">
      <thead>
        <tr>
          <th scope="col">Points lost</th>
          {pair.map(({ label }, side) => (
            <th key={side} scope="col" class={`side-${side}`}>
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...rows, { name: "Score", scores: pair.map(totalOf) }].map(({ name, scores }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {scores.map((score, side) => (
              <td key={side} class={score > Math.min(...scores) ? "better" : "quiet"}>
                {withMinus(score)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
