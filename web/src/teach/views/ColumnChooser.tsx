import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/Select";
import type { ColumnQuestion } from "../app";
import { DELIMITERS, type Delimiter, type Layout } from "../files/table";

const SHOWN_ROWS = 5;

const DELIMITER_NAMES: Record<Delimiter, string> = {
  "\t": "Tab",
  ";": "Semicolon",
  "|": "Bar",
  ",": "Comma",
  "": "None: whole lines",
};

/** Shows how a table will be read, and lets the visitor change that. */
export function ColumnChooser({ preview, withClasses, reply }: ColumnQuestion) {
  const dialog = useRef<HTMLDialogElement>(null);
  const readingOf = (delimiter: Delimiter) =>
    preview.readings.get(delimiter) as { layout: Layout; rows: string[][] };
  const [chosen, setChosen] = useState(readingOf(preview.guess).layout);
  useEffect(() => dialog.current?.showModal(), []);
  const layout = withClasses && chosen.label !== chosen.text ? chosen : { ...chosen, label: -1 };
  const change = (changed: Partial<Layout>) => setChosen({ ...chosen, ...changed });
  const rows = readingOf(layout.delimiter).rows.slice(layout.titles);
  const body = rows.slice(Number(layout.header)).slice(0, SHOWN_ROWS);
  const columns = Array.from({ length: Math.max(1, ...rows.map((it) => it.length)) }, (_, i) => i);
  const nameOf = (at: number) =>
    at < 0 ? "None" : (layout.header && rows[0]?.[at]) || `Column ${at + 1}`;
  const roleOf = (at: number) => (at === layout.text || at === layout.label ? "used" : "");
  return (
    <dialog ref={dialog} class="columns" aria-labelledby="columns" onClose={() => reply()}>
      <h2 id="columns">The columns of {preview.path}</h2>
      <div class="choices">
        <Select
          label="Messages"
          value={layout.text}
          choices={columns}
          nameOf={nameOf}
          onChange={(text) => change({ text })}
        />
        {withClasses && (
          <Select
            label="Classes"
            value={layout.label}
            choices={[-1, ...columns.filter((at) => at !== layout.text)]}
            nameOf={nameOf}
            onChange={(label) => change({ label })}
          />
        )}
        <Select
          label="Separator"
          value={layout.delimiter}
          choices={DELIMITERS}
          nameOf={(it) => DELIMITER_NAMES[it]}
          onChange={(it) => setChosen(readingOf(it).layout)}
        />
      </div>
      <label>
        <input
          type="checkbox"
          checked={layout.header}
          onChange={({ currentTarget }) => change({ header: currentTarget.checked, titles: 0 })}
        />{" "}
        The first row names the columns
      </label>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="preview" aria-label="The first rows" tabIndex={0}>
        <table class="table">
          <thead>
            <tr>
              {columns.map((at) => (
                <th key={at} class={roleOf(at)}>
                  {nameOf(at)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {body.map((cells, i) => (
              <tr key={i}>
                {columns.map((at) => (
                  <td key={at} class={roleOf(at)}>
                    {cells[at]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <div class="controls">
        <Button primary label="Use these columns" onClick={() => reply(layout)} />
        <Button label="Cancel" onClick={() => reply()} />
      </div>
    </dialog>
  );
}
