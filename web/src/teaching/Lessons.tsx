import type { Reader } from "../reading/reader";
import { Button } from "../ui/Button";
import { Pixels } from "../ui/Pixels";
import { ClassRow } from "./ClassRow";
import type { Contents } from "./classroom";

/** The visitor's drawings, class by class. */
export function Lessons({ reader, contents }: { reader: Reader; contents: Contents }) {
  const { labels, lessons } = contents;
  const undo = (id: string) => reader.change((neuron) => neuron.undoLesson(id));
  const last = lessons.at(-1);
  const rows = labels
    .map((label) => ({ label, own: lessons.filter((lesson) => lesson.label === label) }))
    .filter(({ own }) => own.length > 0);

  return (
    <div>
      <div class="row">
        <p class="heading">Your lessons</p>
        <Button
          slight
          label="Undo last lesson"
          icon="undo"
          disabled={!last}
          onClick={() => last && undo(last.id)}
        />
      </div>
      {!last && <p class="waiting">None yet. Draw a symbol, name it, and press Teach.</p>}
      <ul class="rows">
        {rows.map(({ label, own }) => (
          <ClassRow key={label} reader={reader} label={label}>
            <div class="drawings">
              {own.map(({ id, image }, index) => (
                <button
                  key={id}
                  type="button"
                  class="lesson"
                  data-testid="lesson"
                  title="Undo this lesson"
                  aria-label={`Undo lesson ${index + 1} of ${label}`}
                  onClick={() => undo(id)}
                >
                  <Pixels image={image} />
                </button>
              ))}
            </div>
          </ClassRow>
        ))}
      </ul>
    </div>
  );
}
