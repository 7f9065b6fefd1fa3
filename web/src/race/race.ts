import { effect, type Signal, signal } from "@preact/signals";
import type { Plan } from "./plan";
import { Run } from "./run";
import { defaultPlan, readQuery, type Setup, writeQuery } from "./setup";
import { swapsLabels } from "./worlds";

/** The run that the figures show. The page's address always describes it. */
export class Race {
  readonly run: Signal<Run>;
  /** The plan before the visitor stepped in. */
  #opening: Plan;
  readonly #first: Run;

  constructor() {
    const { setup, plan } = readQuery(location.search);
    this.#opening = plan;
    this.#first = new Run(setup, plan);
    this.run = signal(this.#first);
    effect(() => {
      const { setup, plan } = this.run.value;
      const address = new URL(location.href);
      address.search = writeQuery(setup, plan.value);
      if (address.href !== location.href) history.replaceState(null, "", address);
    });
  }

  /** Plays, unless the visitor has already taken the controls. */
  offer() {
    if (this.run.value === this.#first && !this.#first.started) this.#first.play();
  }

  reset() {
    this.#restart(this.run.value.setup);
  }

  configure(changes: Partial<Setup>) {
    const setup = { ...this.run.value.setup, ...changes };
    this.#opening = defaultPlan(setup);
    this.#restart(setup);
  }

  /** Any other stream first gives way to the one that swaps labels. */
  swapLabels() {
    if (!swapsLabels(this.run.value.setup)) this.configure({ stream: "swapped" });
    this.run.value.swapLabels();
  }

  /** Ending the worker is the one way to hand its WebAssembly memory back. */
  #restart(setup: Setup) {
    this.run.value.close();
    this.run.value = new Run(setup, this.#opening);
  }
}
