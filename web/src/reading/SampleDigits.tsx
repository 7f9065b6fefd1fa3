import type { Drawing } from "./drawing";
import { Ink } from "./Ink";
import { SAMPLES } from "./samples";

export function SampleDigits({ drawing }: { drawing: Drawing }) {
  return (
    <fieldset class="samples">
      <legend class="quiet">Try a sample</legend>
      {SAMPLES.map((strokes, digit) => (
        <button
          key={digit}
          type="button"
          aria-label={`Sample ${digit}`}
          onClick={() => drawing.replace(strokes)}
        >
          <Ink strokes={strokes} />
        </button>
      ))}
    </fieldset>
  );
}
