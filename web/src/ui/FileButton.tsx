import { useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";

type Props = Omit<ButtonProps, "onClick"> & { accept?: string; onFile: (file: File) => void };

export function FileButton({ accept, onFile, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        accept={accept}
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          // Or choosing the same file again would not count as a change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
