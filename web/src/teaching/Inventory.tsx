import { Means } from "../atlas/Means";
import type { Reader } from "../reading/reader";
import { ConfirmButton } from "../ui/ConfirmButton";
import { plural } from "../ui/format";
import { ClassRow } from "./ClassRow";
import type { Contents } from "./classroom";

/** The neuron's pages, and the classes that no lesson has touched. */
export function Inventory({ reader, contents }: { reader: Reader; contents: Contents }) {
  const { pages, labels, lessons } = contents;
  const others = labels.filter((label) => !lessons.some((lesson) => lesson.label === label));
  return (
    <details>
      <summary>Its {plural(pages.length, "page")} and other classes</summary>
      <ol class="rows">
        {pages.map((page, index) => (
          <li key={index} data-testid="own-page">
            <div class="row">
              <p>
                <strong>Page {index + 1}</strong>{" "}
                <span class="quiet">
                  {lessons.length > 0 && index === pages.length - 1
                    ? "your lessons"
                    : plural(page.examples, "image")}
                </span>
              </p>
              <ConfirmButton
                slight
                label="Forget"
                about={`page ${index + 1}`}
                onClick={() => reader.change((neuron) => neuron.forgetPage(index))}
              />
            </div>
            <Means page={page} />
          </li>
        ))}
      </ol>
      <ul class="rows columns">
        {others.map((label) => (
          <ClassRow key={label} reader={reader} label={label} />
        ))}
      </ul>
    </details>
  );
}
