import { effect, type ReadonlySignal, signal } from "@preact/signals";

export interface AsyncComputed<Value> extends ReadonlySignal<Value | undefined> {
  /** True while the value answers an older question than the one now asked. */
  readonly stale: ReadonlySignal<boolean>;
}

/**
 * Like `computed`, for a value that takes a slow job. `plan` reads them and returns the job,
 * or nothing for no value. One job runs at a time and only the newest waits, so a fast hand never
 * builds a queue. A job must not reject.
 */
export function asyncComputed<Value>(
  plan: () => (() => Promise<Value | undefined>) | undefined,
): AsyncComputed<Value> {
  const value = signal<Value>();
  const stale = signal(false);
  let next: (() => Promise<Value | undefined>) | undefined;

  async function drain() {
    stale.value = true;
    while (next) {
      const job = next;
      next = undefined;
      value.value = await job();
    }
    stale.value = false;
  }

  effect(() => {
    next = plan() ?? (async () => undefined);
    if (!stale.peek()) void drain();
  });
  return Object.assign(value, { stale });
}

/** Resolves once the value answers the question that is now asked. */
export const upToDate = ({ stale }: Pick<AsyncComputed<unknown>, "stale">) =>
  new Promise<void>((resolve) => {
    effect(function (this: { dispose(): void }) {
      if (stale.value) return;
      this.dispose();
      resolve();
    });
  });
