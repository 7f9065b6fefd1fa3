import { Edits } from "../reading/Edits";
import { Pad } from "../reading/Pad";
import type { Reader } from "../reading/reader";
import { confidence } from "../reading/Verdict";
import { NameForm } from "./NameForm";

function Guess({ reader }: { reader: Reader }) {
  const answer = reader.reading.value?.answer;
  return (
    <p class="guess">
      <span class="quiet">It reads</span> <strong data-testid="guess">{answer?.label}</strong>{" "}
      <span class="quiet">{answer ? confidence(answer) : "nothing yet"}</span>
    </p>
  );
}

/** A second view of the pad, with a name to teach its drawing under. */
export function LessonPad({ reader }: { reader: Reader }) {
  const { drawing } = reader;
  async function teach(label: string) {
    const taught = drawing.sketch.value;
    // Clears the pad for the next drawing, unless that has begun.
    if ((await reader.teach(label)) && drawing.sketch.value === taught) drawing.clear();
  }
  return (
    <div class="lesson-pad">
      <Pad drawing={drawing} prompt="Draw anything" testId="lesson-pad" />
      <Edits reader={reader} />
      <Guess reader={reader} />
      <NameForm
        label="What is it?"
        action="Teach"
        disabled={!reader.ready.value || !drawing.finished.value}
        onName={teach}
      />
    </div>
  );
}
