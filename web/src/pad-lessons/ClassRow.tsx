import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Reader } from "../reading/reader";
import { Button } from "../ui/Button";
import { NameForm } from "./NameForm";

interface Props {
  reader: Reader;
  label: string;
  /** What Forget takes: the visitor's lessons of the class, or all that the neuron knows of it. */
  forgets: "lessons" | "class";
  children?: ComponentChildren;
}

/** A new name is a new row, so it is looked for in the list once that has been drawn again. */
function focusRename(list: Element | null | undefined, label: string) {
  const selector = `[data-label="${CSS.escape(label)}"] button`;
  setTimeout(() => list?.querySelector<HTMLElement>(selector)?.focus());
}

/** A class's name, with the ways to rename and forget it. */
export function ClassRow({ reader, label, forgets, children }: Props) {
  const row = useRef<HTMLLIElement>(null);
  const [renaming, setRenaming] = useState(false);
  async function rename(to: string) {
    const list = row.current?.parentElement;
    if (to !== label && !(await reader.change((neuron) => neuron.renameClass(label, to)))) return;
    setRenaming(false);
    focusRename(list, to);
  }
  const cancel = () => rename(label);
  const forget = () =>
    reader.change((neuron) =>
      forgets === "lessons" ? neuron.forgetLessons(label) : neuron.forgetClass(label),
    );

  return (
    <li ref={row} data-label={label}>
      {renaming ? (
        <NameForm
          label="New name"
          action="Rename"
          initial={label}
          onName={rename}
          onCancel={cancel}
        />
      ) : (
        <div class="row">
          <strong>{label}</strong>
          <Button
            slight
            label="Rename"
            about={`class ${label}`}
            onClick={() => setRenaming(true)}
          />
          <Button
            slight
            deletes
            label="Forget"
            about={forgets === "lessons" ? `your lessons of ${label}` : `class ${label}`}
            onClick={forget}
          />
        </div>
      )}
      {children}
    </li>
  );
}
