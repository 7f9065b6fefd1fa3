import { useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";

type Props = Omit<ButtonProps, "onClick"> & {
  accept?: string;
  multiple?: boolean;
  onFile: (file: File) => void;
};

export function FileButton({ accept, multiple, onFile, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        accept={accept}
        multiple={multiple}
        hidden
        onChange={({ currentTarget }) => {
          for (const file of Array.from(currentTarget.files ?? [])) onFile(file);
          // Or choosing the same file again would not count as a change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
