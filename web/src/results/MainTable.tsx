import { useState } from "preact/hooks";
import { brief } from "../ui/format";
import { Accuracy } from "./Accuracy";
import { BENCHMARKS, type Benchmark, benchmarks, lookUp, nameOfRow } from "./rows";
import type { Results } from "./summary";

const ROWS = [
  "atlas-plus",
  "atlas",
  "atlas-hand-set",
  "lookup-landmarks-256",
  "lookup-landmarks-128",
  "derpp-buffer-5120",
  "derpp-buffer-500",
  "joint",
];

/** The article's Table 1, ours above theirs in each cell, ranked by any benchmark. */
export function MainTable({ results }: { results: Results }) {
  const [ranking, setRanking] = useState<Benchmark>("permuted-mnist");
  const figuresOf = (row: string) => {
    const { ours, published } = lookUp(results, ranking, row);
    return ours ?? published;
  };
  const rows = ROWS.toSorted(
    (a, b) => (figuresOf(b)?.accuracy ?? 0) - (figuresOf(a)?.accuracy ?? 0),
  );
  const best = (benchmark: Benchmark) =>
    Math.max(...ROWS.map((row) => lookUp(results, benchmark, row).ours?.accuracy ?? 0));

  return (
    <div class="scroller">
      <table class="table main-table" aria-label="Accuracy on the six benchmarks">
        <thead>
          <tr>
            <th scope="col">Method</th>
            {benchmarks.map((benchmark) => (
              <th
                key={benchmark}
                scope="col"
                aria-sort={benchmark === ranking ? "descending" : undefined}
              >
                <button type="button" onClick={() => setRanking(benchmark)}>
                  {BENCHMARKS[benchmark]}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const floats = figuresOf(row)?.floats;
            return (
              <tr key={row}>
                <th scope="row">
                  {nameOfRow(row)}
                  {floats && <span class="below">stores {brief(floats)}</span>}
                </th>
                {benchmarks.map((benchmark) => {
                  const { ours, published } = lookUp(results, benchmark, row);
                  return (
                    <td
                      key={benchmark}
                      class={ours?.accuracy === best(benchmark) ? "best" : undefined}
                    >
                      <Accuracy figures={ours} />
                      <span class="below">
                        <Accuracy figures={published} />
                      </span>
                    </td>
                  );
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
