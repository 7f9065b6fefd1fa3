import type { ComponentChildren } from "preact";

interface Props {
  /** Whether newer figures are on their way. */
  stale: boolean;
  class?: string;
  children: ComponentChildren;
}

/** Figures that follow a setting. While they are out of date, they look so. */
export function Live({ stale, class: name = "", children }: Props) {
  return (
    <div class={`live ${name}`} aria-busy={stale}>
      {children}
    </div>
  );
}
