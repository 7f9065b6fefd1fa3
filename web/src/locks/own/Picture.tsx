import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Photo } from "./painting";
import type { Studio } from "./studio";

interface Props {
  studio: Studio;
  photo: Photo;
  /** What lies over it. */
  children?: ComponentChildren;
}

export function Picture({ studio, photo, children }: Props) {
  const copy = studio.copyOf(photo);
  const url = useMemo(() => copy && URL.createObjectURL(copy), [copy]);
  useEffect(() => () => url && URL.revokeObjectURL(url), [url]);
  return (
    <div class="photo" style={{ "--aspect": photo.width / photo.height }}>
      {url && <img src={url} alt={children ? "" : photo.name} />}
      {children}
    </div>
  );
}
