// Three digits as strokes, for tests to draw.
const ring = Array.from({ length: 25 }, (_, i) => [
  30 * Math.sin((i * Math.PI) / 12),
  -50 * Math.cos((i * Math.PI) / 12),
]);
const stroke = (text) => text.split(" ").map((point) => point.split(",").map(Number));

export const written = {
  0: [ring],
  4: [stroke("15,0 0,55 70,55"), stroke("55,5 50,100")],
  7: [stroke("0,0 65,0 25,100")],
};
