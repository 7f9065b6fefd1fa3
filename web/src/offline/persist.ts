import { signal } from "@preact/signals";

/** Whether the browser has promised not to clear the site's storage of its own accord. */
export const persistent = signal(false);

function note(granted: boolean) {
  persistent.value = granted;
}

// There is no `navigator.storage` over plain HTTP.
navigator.storage?.persisted().then(note, () => undefined);

let asked = false;

/** Call it once there is something to keep, because Firefox puts the question to the visitor. */
export function askToPersist() {
  if (asked) return;
  asked = true;
  navigator.storage?.persist().then(note, () => undefined);
}
