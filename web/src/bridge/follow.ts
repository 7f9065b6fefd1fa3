import { effect, type ReadonlySignal, signal } from "@preact/signals";

/**
 * A signal that follows other signals through a slow job. `plan` reads them and returns the job,
 * or nothing for no value. One job runs at a time and only the newest waits, so a fast hand never
 * builds a queue. A job must not reject.
 */
export function follow<Value>(
  plan: () => (() => Promise<Value | undefined>) | undefined,
): ReadonlySignal<Value | undefined> {
  const value = signal<Value>();
  let next: (() => Promise<Value | undefined>) | undefined;
  let running = false;

  async function drain() {
    running = true;
    while (next) {
      const job = next;
      next = undefined;
      value.value = await job();
    }
    running = false;
  }

  effect(() => {
    next = plan() ?? (async () => undefined);
    if (!running) void drain();
  });
  return value;
}
