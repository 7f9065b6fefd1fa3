import type { ComponentChildren } from "preact";

interface Props {
  name: string;
  caption: ComponentChildren;
  children: ComponentChildren;
}

export function Figure({ name, caption, children }: Props) {
  return (
    <figure aria-label={name}>
      {children}
      <figcaption>{caption}</figcaption>
    </figure>
  );
}
