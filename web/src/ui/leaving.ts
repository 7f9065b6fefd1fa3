/** Has the browser ask before the tab is closed or reloaded, whenever work would be lost with it. */
export function warnBeforeLeaving(wouldLoseWork: () => boolean) {
  addEventListener("beforeunload", (event) => {
    if (wouldLoseWork()) event.preventDefault();
  });
}
