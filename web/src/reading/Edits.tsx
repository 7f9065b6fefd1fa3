import { readPicture } from "../pad-lessons/files";
import { Button } from "../ui/Button";
import { FileButton } from "../ui/FileButton";
import type { Reader } from "./reader";

/** The buttons under a pad. */
export function Edits({ reader }: { reader: Reader }) {
  const { drawing } = reader;
  const empty = !drawing.finished.value;
  return (
    <div class="edits controls">
      <Button
        label="Undo"
        icon="undo"
        disabled={!drawing.canUndo.value}
        onClick={() => drawing.undo()}
      />
      <Button label="Clear" icon="clear" disabled={empty} onClick={() => drawing.clear()} />
      <FileButton
        compact
        label="Read a picture"
        icon="picture"
        accept="image/*"
        onFile={(file) => readPicture(reader, file)}
      />
    </div>
  );
}
