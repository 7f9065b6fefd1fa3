/** Keeps the site for visits without a network. Where that is refused, the page works as before. */
export function keepForOffline() {
  if (import.meta.env.PROD) navigator.serviceWorker?.register("sw.js").catch(() => undefined);
}
