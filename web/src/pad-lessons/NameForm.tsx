import "./name-form.css";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { onEscape } from "../ui/gestures";

interface Props {
  label: string;
  action: string;
  /** With a name to start from, the field takes the focus. */
  initial?: string;
  disabled?: boolean;
  onName: (name: string) => void;
  onCancel?: () => void;
}

/** Asks for a class's name. */
export function NameForm({ label, action, initial, disabled, onName, onCancel }: Props) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(initial ?? "");
  useEffect(() => {
    if (initial !== undefined) input.current?.select();
  }, [initial]);

  function submit(event: Event) {
    event.preventDefault();
    if (!disabled) onName(text.trim().normalize());
  }
  return (
    <form class="name-form" onSubmit={submit} onKeyDown={onCancel && onEscape(onCancel)}>
      <div class="field">
        <label for={id}>{label}</label>
        <input
          ref={input}
          id={id}
          type="text"
          required
          pattern=".*\S.*"
          maxLength={40}
          autocomplete="off"
          autocapitalize="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </div>
      <button type="submit" class="button primary" aria-disabled={disabled}>
        {action}
      </button>
      {onCancel && <Button compact label="Cancel" icon="clear" onClick={onCancel} />}
    </form>
  );
}
