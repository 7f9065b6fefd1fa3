import "./pad-lessons.css";
import type { Reader } from "../reading/reader";
import { Button } from "../ui/Button";
import { notOnSecondTap } from "../ui/gestures";
import { afterCorrection, hasTaken } from "./look-alikes";
import { isSame } from "./same";

/** One tap on a class teaches what is on the pad as that class. */
export function Correction({ reader }: { reader: Reader }) {
  const disabled = !reader.drawing.finished.value;
  const seen = reader.reading.value?.image;
  const lesson = seen && reader.contents.value?.lessons.find(({ image }) => isSame(image, seen));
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
      <p class="aside" aria-live="polite" data-testid="correction">
        {lesson ? (
          <>
            <span class={hasTaken(lesson) ? "quiet" : "warning"}>{afterCorrection(lesson)}</span>
            <Button
              slight
              deletes
              label="Undo that"
              onClick={() => reader.change((neuron) => neuron.takeBack(lesson.id))}
            />
          </>
        ) : (
          <a href="#teach" onClickCapture={notOnSecondTap}>
            Teach it something new
          </a>
        )}
      </p>
    </fieldset>
  );
}
