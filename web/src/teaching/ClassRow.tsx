import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Reader } from "../reading/reader";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/ConfirmButton";
import { NameForm } from "./NameForm";

interface Props {
  reader: Reader;
  label: string;
  children?: ComponentChildren;
}

/** A class's name, with the ways to rename and forget it. */
export function ClassRow({ reader, label, children }: Props) {
  const [renaming, setRenaming] = useState(false);
  async function rename(to: string) {
    if (await reader.change((neuron) => neuron.renameClass(label, to))) setRenaming(false);
  }
  const forget = () => reader.change((neuron) => neuron.forgetClass(label));
  const about = `class ${label}`;

  return (
    <li>
      {renaming ? (
        <NameForm label="New name" action="Rename" initial={label} onName={rename}>
          <Button compact label="Cancel" icon="clear" onClick={() => setRenaming(false)} />
        </NameForm>
      ) : (
        <div class="row">
          <strong>{label}</strong>
          <Button slight label="Rename" about={about} onClick={() => setRenaming(true)} />
          <ConfirmButton slight label="Forget" about={about} onClick={forget} />
        </div>
      )}
      {children}
    </li>
  );
}
