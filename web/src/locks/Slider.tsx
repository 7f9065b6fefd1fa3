import { useId } from "preact/hooks";

interface Props {
  label: string;
  value: number;
  min?: number;
  max: number;
  step: number;
  format: (value: number) => string;
  onInput: (value: number) => void;
}

export function Slider({ label, format, onInput, ...range }: Props) {
  const id = useId();
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="range"
        min={0}
        {...range}
        aria-valuetext={format(range.value)}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden="true">{format(range.value)}</span>
    </div>
  );
}
