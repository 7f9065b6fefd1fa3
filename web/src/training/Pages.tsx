import { plural } from "../ui/format";
import { Pixels } from "../ui/Pixels";
import type { History } from "./history";
import { inColourOf } from "./world-colours";

export function Pages({ history: { pages, batches } }: { history: History }) {
  const open = batches.at(-1)?.page;
  return (
    <div>
      <p class="heading">Pages it has opened</p>
      {pages.length === 0 && <p class="quiet">None yet.</p>}
      <ol class="pages">
        {pages.map(({ world, examples, means }, page) => (
          <li key={page} data-testid="page" style={inColourOf(world)}>
            <p>
              <strong>Page {page + 1}</strong>{" "}
              <span class="quiet">
                {plural(examples, "image")}, {page === open ? "learning" : "left as it was"}
              </span>
            </p>
            <div class="means" role="img" aria-label="The mean image of each class">
              {means.map(({ label, image }) => (
                <Pixels key={label} image={image} />
              ))}
            </div>
          </li>
        ))}
      </ol>
    </div>
  );
}
