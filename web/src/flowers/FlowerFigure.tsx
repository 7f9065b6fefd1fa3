import "./flowers.css";
import { useMemo } from "preact/hooks";
import type { ClassSummary } from "../bridge/page-summary";
import type { Race } from "../race/race";
import type { Reader } from "../reading/reader";
import { Button } from "../ui/Button";
import { plural } from "../ui/format";
import { useOnScreen } from "../ui/on-screen";
import { brightest, Pixels } from "../ui/Pixels";
import { Select } from "../ui/Select";
import { inColourOf } from "../ui/world-colours";
import { ChartSelection, type ShownPage } from "./chart-selection";
import { Petal } from "./Petal";
import { Petals } from "./Petals";
import { petalSizes } from "./shape";

function Bloom({ selection }: { selection: ChartSelection }) {
  const flower = selection.flower.value;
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
          amount={selection.amounts.value[petal] ?? 0}
          onPull={(amount) => selection.pull(petal, amount)}
        />
      ))}
    </div>
  );
}

function ClassButton({
  selection,
  page,
  chart,
}: {
  selection: ChartSelection;
  page: ShownPage;
  chart: ClassSummary;
}) {
  const { label, mean } = chart;
  return (
    <button
      type="button"
      class="flower"
      aria-label={`Chart of ${label}`}
      aria-pressed={label === selection.label.value}
      onClick={() => selection.choose({ label })}
    >
      <Petals sizes={petalSizes(chart)} />
      <Pixels image={page.show(mean)} />
    </button>
  );
}

function Chooser({ selection, page }: { selection: ChartSelection; page: ShownPage }) {
  const flower = selection.flower.value;
  return (
    <div class="chooser">
      <Select
        label="Page"
        value={page.name}
        choices={selection.pages.value.map(({ name }) => name)}
        nameOf={String}
        onChange={(name) => selection.choose({ page: name })}
      />
      <div class="buds">
        {page.classes.map((chart) => (
          <ClassButton key={chart.label} selection={selection} page={page} chart={chart} />
        ))}
      </div>
      <div class="controls">
        <Button
          label="Back to the mean"
          icon="undo"
          disabled={selection.amounts.value.every((amount) => amount === 0)}
          onClick={() => selection.rest()}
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
  const selection = useMemo(() => new ChartSelection(race, reader), [race, reader]);
  const { box } = useOnScreen(selection.visible);
  const page = selection.page.value;
  return (
    <div
      ref={box}
      class="halves flower-figure"
      style={page?.world === undefined ? {} : inColourOf(page.world)}
    >
      <Bloom selection={selection} />
      {page ? <Chooser selection={selection} page={page} /> : <p class="waiting">No page yet.</p>}
    </div>
  );
}
