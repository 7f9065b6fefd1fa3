import "./noise.css";
import { useState } from "preact/hooks";
import type { Race } from "../race/race";
import { Button } from "../ui/Button";
import { percent } from "../ui/format";
import { Select } from "../ui/Select";
import { inColourOf } from "../ui/world-colours";
import { FlyingPixels } from "./FlyingPixels";
import { useGlide } from "./glide";

function Invitation({ race }: { race: Race }) {
  const { setup, playing, canAddWorld } = race.run.value;
  const shuffles = setup.stream === "permuted";
  function start() {
    if (!shuffles) race.configure({ stream: "permuted" });
    else if (canAddWorld.value) race.run.value.addWorld();
    race.run.value.play();
  }
  return (
    <div class="waiting noise-waiting">
      <p>This figure needs a page from a shuffled world.</p>
      <Button
        label={shuffles ? "Train on one" : "Restart with shuffled worlds"}
        icon="play"
        disabled={shuffles && playing.value}
        onClick={start}
      />
    </div>
  );
}

export function NoiseFigure({ race }: { race: Race }) {
  const { pages, worlds } = race.run.value.history.value;
  const [chosen, choose] = useState<number>();
  const { value: progress, goal, jump, glide } = useGlide();

  const shuffled = pages.flatMap((page, index) => {
    const origins = worlds[page.world]?.origins;
    return origins ? { ...page, origins, index } : [];
  });
  const page = shuffled.find(({ index }) => index === chosen) ?? shuffled[0];
  if (!page) return <Invitation race={race} />;

  return (
    <div class="noise">
      <div class="flock" style={inColourOf(page.world)}>
        {page.classes.map(({ label, mean }) => (
          <FlyingPixels
            key={label}
            image={mean}
            origins={page.origins}
            progress={progress}
            label={`The mean of ${label}`}
          />
        ))}
      </div>
      <div class="controls">
        <Button
          primary
          label={goal < 1 ? "Put them back" : "Shuffle them"}
          onClick={() => glide(goal < 1 ? 1 : 0)}
        />
        <input
          type="range"
          aria-label="Pixels put back"
          aria-valuetext={percent(progress)}
          max={100}
          value={Math.round(100 * progress)}
          onInput={(event) => jump(event.currentTarget.valueAsNumber / 100)}
        />
        <Select
          label="Page"
          value={page.index}
          choices={shuffled.map(({ index }) => index)}
          nameOf={(index) => String(index + 1)}
          onChange={choose}
        />
      </div>
    </div>
  );
}
