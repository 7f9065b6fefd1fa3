import { percent } from "../ui/format";
import type { History } from "./history";
import { Timeline } from "./Timeline";
import { inColourOf } from "./world-colours";

export function Accuracy({ history }: { history: History }) {
  return (
    <div>
      <p class="heading">Test accuracy</p>
      <Timeline
        label="Each world's test accuracy over time"
        history={history}
        y={{ domain: [0, 1], format: percent }}
      >
        {({ x, y, path }) =>
          history.worlds.map(({ accuracy }, world) => {
            const latest = accuracy.at(-1);
            return (
              <g key={world} style={inColourOf(world)}>
                <path class="curve" d={path(accuracy)} />
                {latest && <circle class="dot" cx={x(latest[0])} cy={y(latest[1])} r={3.5} />}
              </g>
            );
          })
        }
      </Timeline>
    </div>
  );
}
