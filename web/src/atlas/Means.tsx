import "./atlas.css";
import type { PageSummary } from "../bridge/page-summary";
import { Pixels } from "../ui/Pixels";

/** A summary of one page. */
export function Means({ page }: { page: PageSummary }) {
  return (
    <div class="means" role="img" aria-label="The mean image of each class">
      {page.classes.map(({ label, mean }) => (
        <Pixels key={label} image={mean} />
      ))}
    </div>
  );
}
