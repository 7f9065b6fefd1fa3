/**
 * For `onTouchStart` of whatever is dragged. With `touch-action: none` alone, Chromium still takes a
 * quick stroke for a fling, and spends the next tap on stopping it.
 */
export const noGestures = (event: TouchEvent) => event.cancelable && event.preventDefault();
