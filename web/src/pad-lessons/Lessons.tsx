import type { Reader } from "../reading/reader";
import { plural } from "../ui/format";
import { onFirstTap } from "../ui/gestures";
import { Pixels } from "../ui/Pixels";
import { ClassRow } from "./ClassRow";
import { hasTaken, lookAlikes } from "./look-alikes";
import type { Contents } from "./pad-neuron";

interface Props {
  reader: Reader;
  contents: Contents;
}

/** A file's classes other than the ten digits are shown as lessons. */
export const symbolsOfFile = ({ fileName, baseLabels }: Contents) =>
  fileName === undefined ? [] : baseLabels.filter((label) => !/^\d$/.test(label));

/** A file keeps no drawings, so the class's mean stands for them. */
function FromFile({ contents, label }: { contents: Contents; label: string }) {
  const chart = contents.pages.flatMap((page) => page.classes).find((it) => it.label === label);
  return (
    <div class="drawings" data-testid="from-file">
      <Pixels image={chart?.mean} label={`The mean of ${label}`} />
      <p class="quiet">From {contents.fileName}</p>
    </div>
  );
}

function Drawings({ reader, contents, label }: Props & { label: string }) {
  const opened = symbolsOfFile(contents).includes(label);
  const own = contents.lessons.filter((lesson) => lesson.label === label);
  const warning = lookAlikes(own);
  return (
    <ClassRow reader={reader} label={label} scope={opened ? "class" : "lessons"}>
      {opened && <FromFile contents={contents} label={label} />}
      <div class="drawings">
        {own.map((lesson, index) => (
          <button
            key={lesson.id}
            type="button"
            class={hasTaken(lesson) ? "lesson" : "lesson misread"}
            data-testid="lesson"
            title="Delete this lesson"
            aria-label={`Delete lesson ${index + 1} of ${label}`}
            onClick={onFirstTap(() => reader.change((neuron) => neuron.deleteLesson(lesson.id)))}
          >
            <Pixels image={lesson.image} />
          </button>
        ))}
      </div>
      {warning && <p class="remark warning">{warning}</p>}
    </ClassRow>
  );
}

function Nothing({ contents: { fileName, pages } }: { contents: Contents }) {
  return (
    <p class="waiting">
      {fileName === undefined
        ? "None yet."
        : `Any in ${fileName} are part of its ${plural(pages.length, "page")}, below.`}{" "}
      Draw a symbol, name it, and press Teach.
    </p>
  );
}

/** The visitor's drawings, class by class, and the symbols that came in a file. */
export function Lessons(props: Props) {
  const { labels, lessons } = props.contents;
  const own = new Set([...lessons.map(({ label }) => label), ...symbolsOfFile(props.contents)]);
  return (
    <div>
      <p class="heading">Your lessons</p>
      {own.size === 0 && <Nothing contents={props.contents} />}
      <ul class="rows">
        {labels
          .filter((label) => own.has(label))
          .map((label) => (
            <Drawings key={label} label={label} {...props} />
          ))}
      </ul>
    </div>
  );
}
