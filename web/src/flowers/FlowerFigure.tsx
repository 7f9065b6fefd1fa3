import "./flowers.css";
import { useMemo } from "preact/hooks";
import type { ClassPortrait } from "../bridge/portrait";
import type { Race } from "../race/race";
import type { Reader } from "../reading/reader";
import { Button } from "../ui/Button";
import { plural } from "../ui/format";
import { useOnScreen } from "../ui/on-screen";
import { brightest, Pixels } from "../ui/Pixels";
import { Select } from "../ui/Select";
import { inColourOf } from "../ui/world-colours";
import { type Bed, Garden } from "./garden";
import { Petal } from "./Petal";
import { Petals } from "./Petals";
import { petalSizes } from "./shape";

function Bloom({ garden }: { garden: Garden }) {
  const flower = garden.flower.value;
  if (!flower) return <div class="flower" />;
  const sizes = petalSizes(flower);
  return (
    <div class="flower" data-testid="flower">
      <Petals sizes={sizes} />
      <Pixels
        image={flower.image}
        full={brightest(flower.mean)}
        label={`The chart of ${flower.label}, moved by its petals`}
      />
      {flower.directions.map((direction, petal) => (
        <Petal
          key={petal}
          petal={petal}
          size={sizes[petal] ?? 0}
          direction={direction}
          amount={garden.amounts.value[petal] ?? 0}
          onPull={(amount) => garden.pull(petal, amount)}
        />
      ))}
    </div>
  );
}

function Bud({ garden, bed, chart }: { garden: Garden; bed: Bed; chart: ClassPortrait }) {
  const { label, mean } = chart;
  return (
    <button
      type="button"
      class="flower"
      aria-label={`Chart of ${label}`}
      aria-pressed={label === garden.label.value}
      onClick={() => garden.choose({ label })}
    >
      <Petals sizes={petalSizes(chart)} />
      <Pixels image={bed.show(mean)} />
    </button>
  );
}

function Chooser({ garden, bed }: { garden: Garden; bed: Bed }) {
  const flower = garden.flower.value;
  return (
    <div class="chooser">
      <Select
        label="Page"
        value={bed.name}
        choices={garden.beds.value.map(({ name }) => name)}
        nameOf={String}
        onChange={(name) => garden.choose({ bed: name })}
      />
      <div class="buds">
        {bed.classes.map((chart) => (
          <Bud key={chart.label} garden={garden} bed={bed} chart={chart} />
        ))}
      </div>
      <div class="controls">
        <Button
          label="Back to the mean"
          icon="undo"
          disabled={garden.amounts.value.every((amount) => amount === 0)}
          onClick={() => garden.rest()}
        />
        <p class="quiet" data-testid="grown-from">
          {flower &&
            `${plural(flower.directions.length, "petal")}, grown from ${plural(flower.examples, "image")}`}
        </p>
      </div>
    </div>
  );
}

export function FlowerFigure({ race, reader }: { race: Race; reader: Reader }) {
  const garden = useMemo(() => new Garden(race, reader), [race, reader]);
  const { box } = useOnScreen(garden.visible);
  const bed = garden.bed.value;
  return (
    <div
      ref={box}
      class="halves garden"
      style={bed?.world === undefined ? {} : inColourOf(bed.world)}
    >
      <Bloom garden={garden} />
      {bed ? <Chooser garden={garden} bed={bed} /> : <p class="waiting">No page yet.</p>}
    </div>
  );
}
