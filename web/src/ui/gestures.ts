/**
 * For `onTouchStart` of whatever is dragged. With `touch-action: none` alone, Chromium still takes a
 * quick stroke for a fling, and spends the next tap on stopping it.
 */
export const noGestures = (event: TouchEvent) => event.cancelable && event.preventDefault();

/** For what deletes. The second tap of a double tap would land on whatever moved into its place. */
export const onFirstTap = (act: () => void) => (event: MouseEvent) => event.detail <= 1 && act();

/** For a link that takes the place of a button. */
export const notOnSecondTap = (event: MouseEvent) => event.detail > 1 && event.preventDefault();

/** For `onKeyDown` of whatever Escape closes. */
export const onEscape = (close: () => void) => (event: KeyboardEvent) =>
  event.key === "Escape" && close();
