import "./teaching.css";
import type { Reader } from "../reading/reader";

/** One tap on a class teaches what is on the pad as that class. */
export function Correction({ reader }: { reader: Reader }) {
  const disabled = !reader.drawing.finished.value;
  return (
    <fieldset class="correction">
      <legend class="quiet">Wrong? Tap what it is</legend>
      {reader.contents.value?.labels.map((label) => (
        <button
          key={label}
          type="button"
          aria-label={`It is ${label}`}
          aria-disabled={disabled}
          onClick={() => reader.teach(label)}
        >
          {label}
        </button>
      ))}
      <a href="#teach">Teach it something new</a>
    </fieldset>
  );
}
