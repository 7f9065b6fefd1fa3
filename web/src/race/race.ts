import { effect, type Signal, signal } from "@preact/signals";
import type { Plan } from "./plan";
import { Run } from "./run";
import { carryOver, type Experiment, readQuery, type Setup, writeQuery } from "./setup";
import { swapsLabels } from "./worlds";

/** The id of the racers' plots, where a link leads. */
export const LANES = "lanes";

function addressOf(experiment: Experiment): URL {
  const address = new URL(location.href);
  address.search = writeQuery(experiment);
  return address;
}

/** The run that the figures show. The page's address always describes it. */
export class Race {
  readonly run: Signal<Run>;
  /** The plan before the visitor stepped in. */
  #opening: Plan;
  readonly #first: Run;

  constructor() {
    const experiment = readQuery(location.search);
    this.#opening = experiment.plan;
    this.#first = new Run(experiment);
    this.run = signal(this.#first);
    const showAddress = () => {
      const address = addressOf(this.#described());
      if (address.href !== location.href) history.replaceState(null, "", address);
    };
    effect(showAddress);
    // Going back from a link within the page brings back an older address, and the run stays.
    addEventListener("popstate", showAddress);
  }

  get isDefault() {
    return writeQuery(this.#described()) === "";
  }

  link(): string {
    const address = addressOf(this.run.value.experiment);
    address.hash = LANES;
    return address.href;
  }

  /** Plays, unless the visitor has already taken the controls. */
  offer() {
    if (this.run.value === this.#first && !this.#first.started) this.#first.play();
  }

  reset() {
    this.#restart(this.run.value.setup);
  }

  resetToDefault() {
    const { setup, plan } = readQuery("");
    this.#opening = plan;
    this.#restart(setup);
  }

  configure(changes: Partial<Setup>) {
    const { setup: before, plan } = this.run.value;
    const setup = { ...before, ...changes };
    this.#opening = carryOver(plan.value, before, setup);
    this.#restart(setup);
  }

  /** Any other stream first gives way to the one that swaps labels. */
  swapLabels() {
    if (!swapsLabels(this.run.value.setup)) this.configure({ stream: "swapped" });
    this.run.value.swapLabels();
  }

  /** Unlike a link, the address bar does not follow each pause. */
  #described(): Experiment {
    const { setup, plan, pauseAfter } = this.run.value;
    return { setup, plan: plan.value, pauseAfter: pauseAfter.value };
  }

  /** Ending the worker is the one way to hand its WebAssembly memory back. */
  #restart(setup: Setup) {
    this.run.value.close();
    this.run.value = new Run({ setup, plan: this.#opening });
  }
}
