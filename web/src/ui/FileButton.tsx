import { useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";

type Props = Omit<ButtonProps, "onClick"> & { accept?: string };

export type FilesButtonProps = Props & {
  multiple?: boolean;
  folder?: boolean;
  onFiles: (files: [File, ...File[]]) => void;
};

/** A button that asks for some files, or for a folder. */
export function FilesButton({ accept, multiple, folder, onFiles, ...button }: FilesButtonProps) {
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
        {...(folder && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          const [first, ...rest] = currentTarget.files ?? [];
          if (first) onFiles([first, ...rest]);
          // Cleared, so that choosing the same file again fires another change event.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

export function FileButton({ onFile, ...props }: Props & { onFile: (file: File) => void }) {
  return <FilesButton {...props} onFiles={([file]) => onFile(file)} />;
}
