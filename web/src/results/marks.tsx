// One shape and one colour for each family of methods, the same in every figure of results.
import {
  type SymbolType,
  symbol,
  symbolCircle,
  symbolDiamond,
  symbolSquare,
  symbolStar,
  symbolTriangle,
} from "d3-shape";

const FAMILIES = {
  plus: { name: "Neuron, plus", shape: symbolStar, colour: "accent" },
  paper: { name: "Neuron, paper", shape: symbolCircle, colour: "accent" },
  lookup: { name: "Lookup", shape: symbolSquare, colour: "warning" },
  derpp: { name: "DER++", shape: symbolTriangle, colour: "ink" },
  lda: { name: "Streaming LDA", shape: symbolTriangle, colour: "ink" },
  other: { name: "Others", shape: symbolDiamond, colour: "quiet" },
} satisfies Record<string, { name: string; shape: SymbolType; colour: string }>;

export type Family = keyof typeof FAMILIES;

export function familyOf(method: string): Family {
  if (method === "atlas-plus") return "plus";
  if (method.startsWith("atlas")) return "paper";
  return method === "lookup" || method === "derpp" || method === "lda" ? method : "other";
}

export const inColourOfFamily = (family: Family) => ({
  color: `var(--${FAMILIES[family].colour})`,
});

interface MarkProps {
  family: Family;
  x: number;
  y: number;
  /** Published figures are hollow, and a little larger so that ours fit inside. */
  published?: boolean;
  row?: string;
}

export function Mark({ family, x, y, published, row }: MarkProps) {
  return (
    <path
      class={published ? "mark published" : "mark"}
      data-testid={row}
      style={inColourOfFamily(family)}
      transform={`translate(${x} ${y})`}
      d={symbol(FAMILIES[family].shape, published ? 150 : 50)() ?? ""}
    />
  );
}

export function Legend({ families }: { families: Family[] }) {
  const keys = [
    ...families.map((family) => ({ family, name: FAMILIES[family].name, published: false })),
    { family: "paper" as const, name: "Hollow: as published", published: true },
  ];
  return (
    <ul class="legend">
      {keys.map(({ name, ...mark }) => (
        <li key={name}>
          <svg viewBox="-9 -9 18 18" aria-hidden="true">
            <Mark {...mark} x={0} y={0} />
          </svg>
          {name}
        </li>
      ))}
    </ul>
  );
}
