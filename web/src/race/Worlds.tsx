import { Button } from "../ui/Button";
import { percent } from "../ui/format";
import { Pixels } from "../ui/Pixels";
import { inColourOf } from "../ui/world-colours";
import { accuracyIn } from "./history";
import { RACER_NAMES, RACERS } from "./racers";
import type { Run } from "./run";
import { describeWorld } from "./worlds";

/** Every racer's latest accuracy in each world. Those to come have a row, so that nothing jumps. */
export function Worlds({ run }: { run: Run }) {
  const { worlds } = run.history.value;
  const planned = [...new Set(run.plan.value.map(({ world }) => world))];
  return (
    <table class="table worlds" aria-label="Accuracy in each world">
      <thead>
        <tr>
          <th scope="col">World</th>
          {RACERS.map((racer) => (
            <th key={racer} scope="col">
              {RACER_NAMES[racer]}
            </th>
          ))}
          <td />
        </tr>
      </thead>
      <tbody>
        {planned.map((world) => {
          const met = worlds[world];
          const accuracy = accuracyIn(run.history.value, world);
          return (
            <tr key={world} data-testid={met && "world"}>
              <th scope="row">
                <span class="specimen" style={inColourOf(world)}>
                  <Pixels image={met?.specimen} />
                  <strong>{world + 1}</strong>
                  <span class="quiet">{describeWorld(run.setup, world)}</span>
                </span>
              </th>
              {RACERS.map((racer) => (
                <td key={racer} data-testid={`${racer}-accuracy`}>
                  {accuracy ? percent(accuracy[racer], 1) : <span class="quiet">–</span>}
                </td>
              ))}
              <td>
                <Button
                  slight
                  label="Bring back"
                  about={`world ${world + 1}`}
                  icon="undo"
                  disabled={!accuracy || world === run.world.value || !run.canVisit(world)}
                  onClick={() => run.visit(world)}
                />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
