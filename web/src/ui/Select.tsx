import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  value: Value;
  choices: readonly Value[];
  nameOf: (value: Value) => string;
  onChange: (value: Value) => void;
}

export function Select<Value>({ label, value, choices, nameOf, onChange }: Props<Value>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={String(value)}
        onChange={(event) => onChange(choices[event.currentTarget.selectedIndex] as Value)}
      >
        {choices.map((choice) => (
          <option key={String(choice)} value={String(choice)}>
            {nameOf(choice)}
          </option>
        ))}
      </select>
    </div>
  );
}
