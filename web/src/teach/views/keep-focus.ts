const REMEMBERED = 5;

/** When the control that has the focus goes away, the focus returns to where it was before. */
export function keepFocus() {
  let trail: HTMLElement[] = [];
  addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement) trail = [target, ...trail].slice(0, REMEMBERED);
  });
  function restore() {
    if (trail[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const place = trail.find((it) => it.isConnected) ?? document.querySelector("h1");
    place?.focus({ preventScroll: true });
  }
  // A component that knows a better place has had its turn by then.
  const soon = () => requestAnimationFrame(() => setTimeout(restore));
  new MutationObserver(() => trail[0]?.isConnected === false && soon()).observe(document.body, {
    childList: true,
    subtree: true,
  });
}
