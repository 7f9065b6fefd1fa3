import type { Figures } from "./summary";

/** A table's cell: a mean accuracy in per cent, with its deviation over seeds if it has one. */
export function Accuracy({ figures }: { figures?: Figures & { seeds?: number } }) {
  if (!figures) return "–";
  const { accuracy, std, seeds } = figures;
  return (
    <>
      {(100 * accuracy).toFixed(1)}
      {std !== undefined && seeds !== 1 && <small> ±{(100 * std).toFixed(1)}</small>}
    </>
  );
}
