import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Reader } from "../reading/reader";
import { Button } from "../ui/Button";
import { NameForm } from "./NameForm";

interface Props {
  reader: Reader;
  label: string;
  /** What Rename and Forget act on: the visitor's lessons, or all that the neuron knows of the class. */
  scope: "lessons" | "class";
  children?: ComponentChildren;
}

/** A new name is a new row, so it is looked for in the list once that has been drawn again. */
function focusRename(list: Element | null | undefined, label: string) {
  const selector = `[data-label="${CSS.escape(label)}"] button`;
  setTimeout(() => list?.querySelector<HTMLElement>(selector)?.focus());
}

/** A class's name, with the ways to rename and forget it. */
export function ClassRow({ reader, label, scope, children }: Props) {
  const row = useRef<HTMLLIElement>(null);
  const [renaming, setRenaming] = useState(false);
  async function rename(to: string) {
    const list = row.current?.parentElement;
    const edit = scope === "lessons" ? "renameLessons" : "renameClass";
    if (to !== label && !(await reader.change((neuron) => neuron[edit](label, to)))) return;
    setRenaming(false);
    focusRename(list, to);
  }
  const cancel = () => rename(label);
  const forget = () =>
    reader.change((neuron) =>
      scope === "lessons" ? neuron.forgetLessons(label) : neuron.forgetClass(label),
    );
  const about = scope === "lessons" ? `your lessons of ${label}` : `class ${label}`;
  const isCorrection = scope === "lessons" && reader.contents.value?.baseLabels.includes(label);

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
          <p>
            <strong>{label}</strong> {isCorrection && <span class="quiet">your corrections</span>}
          </p>
          <Button
            slight
            label="Rename"
            about={isCorrection ? about : `class ${label}`}
            onClick={() => setRenaming(true)}
          />
          <Button slight deletes label="Forget" about={about} onClick={forget} />
        </div>
      )}
      {children}
    </li>
  );
}
