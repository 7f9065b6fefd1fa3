import "./atlas.css";
import type { PagePortrait } from "../bridge/portrait";
import { Pixels } from "../ui/Pixels";

/** A page at a glance. */
export function Means({ page }: { page: PagePortrait }) {
  return (
    <div class="means" role="img" aria-label="The mean image of each class">
      {page.classes.map(({ label, mean }) => (
        <Pixels key={label} image={mean} />
      ))}
    </div>
  );
}
