import { useRef } from "preact/hooks";
import { Button, type ButtonProps } from "../../ui/Button";
import type { Offered } from "../files/gather";
import { chosen } from "../files/offers";
import type { Kind } from "../project/project";

type Props = Omit<ButtonProps, "onClick"> & {
  accept?: string;
  folder?: boolean;
  onFiles: (offered: Offered[]) => void;
};

export const acceptedFor = (kind: Kind) =>
  kind === "sentences" ? ".csv,.tsv,.txt,.zip" : "image/*,.zip";

/** A button that asks for some files, or for a folder. */
export function Choose({ accept, folder, onFiles, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        accept={accept}
        multiple
        hidden
        {...(folder && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) onFiles(chosen(currentTarget.files));
          // Or choosing the same file again would not count as a change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
