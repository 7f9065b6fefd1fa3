import { useState } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";

/** For what cannot be undone: the first press asks, and the second acts. */
export function ConfirmButton({ label, onClick, ...rest }: ButtonProps) {
  const [asking, setAsking] = useState(false);
  function press() {
    setAsking(!asking);
    if (asking) onClick();
  }
  return (
    <span class={asking ? "asking" : undefined} onFocusOut={() => setAsking(false)}>
      <Button {...rest} label={asking ? `Really ${label.toLowerCase()}` : label} onClick={press} />
    </span>
  );
}
