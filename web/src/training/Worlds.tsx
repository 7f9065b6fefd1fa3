import { percent } from "../ui/format";
import { Pixels } from "../ui/Pixels";
import type { World } from "./history";
import { inColourOf } from "./world-colours";

export function Worlds({ worlds }: { worlds: World[] }) {
  return (
    <div>
      <p class="heading">Worlds it was shown</p>
      {worlds.length === 0 && <p class="quiet">None yet.</p>}
      <ol class="worlds">
        {worlds.map(({ specimen, accuracy }, world) => {
          const latest = accuracy.at(-1)?.[1];
          return (
            <li key={world} style={inColourOf(world)}>
              <Pixels image={specimen} />
              <p>
                <strong>World {world + 1}</strong>
                <span data-testid="accuracy">
                  {latest === undefined ? "…" : percent(latest, 1)}
                </span>
              </p>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
