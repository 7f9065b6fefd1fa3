import { useEffect, useRef } from "preact/hooks";
import { Button } from "../../ui/Button";
import type { Editor } from "../editor";
import type { Id } from "../project/project";

interface Props {
  editor: Editor;
  except: Id;
  action: string;
  takesFocus?: boolean;
  onPick: (id: Id) => void;
}

/** It has a button, since the arrow keys change a list's choice on the way to the one that is meant. */
export function ClassPicker({ editor, except, action, takesFocus, onPick }: Props) {
  const list = useRef<HTMLSelectElement>(null);
  useEffect(() => {
    if (takesFocus) list.current?.focus();
  }, [takesFocus]);
  const others = editor.classes.value.filter(({ id }) => id !== except);
  if (others.length === 0) return <span class="quiet">There is no other class.</span>;
  return (
    <span class="picker">
      <Button
        label={action}
        about="the chosen class"
        onClick={() => onPick(Number(list.current?.value))}
      />
      <select ref={list} aria-label={`Class to ${action.toLowerCase()}`}>
        {others.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </span>
  );
}
