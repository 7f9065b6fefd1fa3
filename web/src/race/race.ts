import { effect, type Signal, signal } from "@preact/signals";
import { cut, type Plan } from "./plan";
import { Run } from "./run";
import { carryOver, readQuery, type Setup, writeQuery } from "./setup";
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
    const showAddress = () => {
      const address = this.#addressOf(this.run.value.plan.value);
      if (address.href !== location.href) history.replaceState(null, "", address);
    };
    effect(showAddress);
    // Going back from a link within the page brings back an older address, and the run stays.
    addEventListener("popstate", showAddress);
  }

  /** It replays this run. That of a paused run stops where it did, and so shows the same figures. */
  link(): string {
    const { plan, playing, history } = this.run.value;
    const shown = history.value.batches.length;
    const address = this.#addressOf(
      playing.value || shown === 0 ? plan.value : cut(plan.value, shown),
    );
    address.hash = "race";
    return address.href;
  }

  /** Plays, unless the visitor has already taken the controls. */
  offer() {
    if (this.run.value === this.#first && !this.#first.started) this.#first.play();
  }

  reset() {
    this.#restart(this.run.value.setup);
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

  #addressOf(plan: Plan): URL {
    const address = new URL(location.href);
    address.search = writeQuery(this.run.value.setup, plan);
    return address;
  }

  /** Ending the worker is the one way to hand its WebAssembly memory back. */
  #restart(setup: Setup) {
    this.run.value.close();
    this.run.value = new Run(setup, this.#opening);
  }
}
