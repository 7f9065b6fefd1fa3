import { useEffect, useRef } from "preact/hooks";
import { Ink } from "../../reading/Ink";
import { isSound } from "../files/wav";
import { pause } from "../pause";
import type { Example } from "../project/project";
import { Spectrogram } from "./Spectrogram";

/** Creating an object URL blocks, so hundreds in one task would freeze the page. */
let turn = Promise.resolve();

function Photo({ blob, label }: { blob: Blob; label: string }) {
  const image = useRef<HTMLImageElement>(null);
  useEffect(() => {
    let [address, wanted] = ["", true];
    turn = turn.then(() => {
      if (!wanted || !image.current) return;
      address = URL.createObjectURL(blob);
      image.current.src = address;
      return pause();
    });
    return () => {
      wanted = false;
      if (address) URL.revokeObjectURL(address);
    };
  }, [blob]);
  return (
    <img
      ref={image}
      class="thumbnail"
      alt={label}
      decoding="async"
      draggable={false}
      onLoad={({ currentTarget }) => currentTarget.toggleAttribute("data-loaded", true)}
    />
  );
}

export function Thumbnail({
  example: { content, name },
  label,
}: {
  example: Example;
  label?: string;
}) {
  if (typeof content === "string") return <span class="sentence">{content}</span>;
  if (isSound(content)) return <Spectrogram wav={content} label={label ?? name ?? "it"} />;
  if (content instanceof Blob) return <Photo blob={content} label={label ?? name ?? ""} />;
  return (
    <span class="thumbnail" role="img" aria-label={label}>
      <Ink strokes={content} />
    </span>
  );
}
