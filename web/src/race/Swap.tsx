import { Button } from "../ui/Button";
import { prefersStillness } from "../ui/motion";
import { Select } from "../ui/Select";
import type { Race } from "./race";
import { CHOICES } from "./setup";
import { className, swapsLabels } from "./worlds";

export function SwapButton({ race, onSwap }: { race: Race; onSwap?: () => void }) {
  const run = race.run.value;
  const swapping = swapsLabels(run.setup);
  const world = run.world.value;
  return (
    <Button
      label={swapping && world === 1 ? "Swap back" : "Swap labels"}
      icon="swap"
      disabled={swapping && !run.canVisit(1 - world)}
      onClick={() => {
        race.swapLabels();
        onSwap?.();
      }}
    />
  );
}

/** Lets the visitor change what two labels mean. `lanes` is where that can be watched. */
export function Swap({ race, lanes }: { race: Race; lanes: { current: Element | null } }) {
  const { setup } = race.run.value;
  const choose = (key: "swap" | "with", other: "swap" | "with", label: string) => (
    <Select
      label={label}
      value={setup[key]}
      choices={CHOICES[key].filter((choice) => choice !== setup[other]).sort()}
      nameOf={(choice) => className(setup, choice)}
      onChange={(choice) => race.configure({ stream: "swapped", [key]: choice })}
    />
  );
  const watch = () =>
    lanes.current?.scrollIntoView({
      block: "center",
      behavior: prefersStillness() ? "instant" : "smooth",
    });
  return (
    <fieldset class="swap">
      <legend class="heading">Change what labels mean</legend>
      <p class="quiet">
        Sometimes the old answer becomes wrong. In this race the neuron follows: the old meaning
        stays on its page, silent, and speaks again when you swap back.
      </p>
      {choose("swap", "with", "Swap")}
      {choose("with", "swap", "With")}
      <SwapButton race={race} onSwap={watch} />
    </fieldset>
  );
}
