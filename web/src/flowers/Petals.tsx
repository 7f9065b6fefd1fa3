import { degreesOf, outline } from "./shape";

export function Petals({ sizes }: { sizes: number[] }) {
  return (
    <svg class="petals" viewBox="-50 -50 100 100" aria-hidden="true">
      {sizes.map((size, petal) => (
        <path key={petal} d={outline(size)} transform={`rotate(${degreesOf(petal)})`} />
      ))}
    </svg>
  );
}
