import type { TargetedKeyboardEvent } from "preact";
import { Means } from "../atlas/Means";
import type { Reader } from "../reading/reader";
import { Button } from "../ui/Button";
import { plural } from "../ui/format";
import { ClassRow } from "./ClassRow";
import { symbolsOfFile } from "./Lessons";
import type { Contents } from "./pad-neuron";

/** If a form is open, Escape closes that first. */
function closeOnEscape({ key, target, currentTarget }: TargetedKeyboardEvent<HTMLDetailsElement>) {
  if (key !== "Escape" || (target as Element).closest("form")) return;
  currentTarget.open = false;
  currentTarget.querySelector("summary")?.focus();
}

/** The neuron's pages, and the classes that it has without the lessons. */
export function PagesAndClasses({ reader, contents }: { reader: Reader; contents: Contents }) {
  const { pages, baseLabels, lessons } = contents;
  const listedAbove = symbolsOfFile(contents);
  const others = baseLabels.filter((label) => !listedAbove.includes(label));
  return (
    <details onKeyDown={closeOnEscape}>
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
              <Button
                deletes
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
          <ClassRow key={label} reader={reader} label={label} scope="class" />
        ))}
      </ul>
    </details>
  );
}
