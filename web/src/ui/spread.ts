/**
 * Moves labels apart along one axis, keeping their order, until each has `gap` to itself and none
 * lies beyond `last`.
 */
export function spread(wanted: number[], gap: number, last: number): number[] {
  const labels = wanted.map((place) => ({ place }));
  const inOrder = labels.toSorted((a, b) => a.place - b.place);
  let free = -Infinity;
  for (const label of inOrder) {
    label.place = Math.max(label.place, free);
    free = label.place + gap;
  }
  free = last;
  for (const label of inOrder.toReversed()) {
    label.place = Math.min(label.place, free);
    free = label.place - gap;
  }
  return labels.map(({ place }) => place);
}
