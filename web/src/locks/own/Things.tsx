import type { Signal } from "@preact/signals";
import { type Id, newId } from "../../store/kept";
import { Button } from "../../ui/Button";
import { quoted } from "../../ui/format";
import {
  addPart,
  BACKGROUND,
  isTaken,
  join,
  LONGEST_NAME,
  MOST_PARTS,
  mayJoin,
  removePart,
  rename,
  type Thing,
} from "./painting";
import type { Studio } from "./studio";

interface RowProps {
  studio: Studio;
  thing: Thing;
}

function Name({ studio, thing }: RowProps) {
  function onChange({ currentTarget: field }: { currentTarget: HTMLInputElement }) {
    const name = field.value.trim();
    field.value = thing.name;
    if (name === "" || name === thing.name) return;
    if (isTaken(studio.painting.value, name)) {
      field.setCustomValidity(`There is a ${quoted(name)} already.`);
      field.reportValidity();
    } else {
      studio.edit(`Renamed ${quoted(thing.name)} to ${quoted(name)}.`, rename(thing.id, name));
    }
  }
  // Not `value`, which any other change to the page would put back in the middle of a word.
  const show = (field: HTMLInputElement | null) => {
    if (field && field.dataset.name !== thing.name) field.value = field.dataset.name = thing.name;
  };
  return (
    <input
      ref={show}
      type="text"
      aria-label={`Name of ${thing.name}`}
      maxLength={LONGEST_NAME}
      onInput={({ currentTarget }) => currentTarget.setCustomValidity("")}
      onBlur={({ currentTarget }) => currentTarget.setCustomValidity("")}
      onChange={onChange}
    />
  );
}

function PartOf({ studio, thing }: RowProps) {
  const painting = studio.painting.value;
  function choose(value: string) {
    const whole = value === "" ? undefined : Number(value) || newId();
    const what = whole === undefined ? "Ungrouped" : "Grouped";
    studio.edit(`${what} ${quoted(thing.name)}.`, join(thing.id, whole));
  }
  return (
    <select
      aria-label={`Whole of ${thing.name}`}
      value={thing.whole ?? ""}
      onChange={({ currentTarget }) => choose(currentTarget.value)}
    >
      <option value="">nothing</option>
      {painting.wholes
        .filter((whole) => mayJoin(painting, thing, whole))
        .map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      {mayJoin(painting, thing) && <option value="new">a new whole…</option>}
    </select>
  );
}

interface Props {
  studio: Studio;
  /** The part that the brush paints. */
  chosen: Id | undefined;
  choice: Signal<Id | undefined>;
}

/** The parts and the wholes, each with its name and what it is a part of. */
export function Things({ studio, chosen, choice }: Props) {
  const { parts, wholes } = studio.painting.value;
  function add() {
    choice.value = newId();
    studio.edit("Added a part.", addPart(choice.value));
  }
  return (
    <div class="things">
      <div class="thing">
        <span class="heading">Parts</span>
        <span class="quiet">is part of</span>
      </div>
      {parts.map((part) => (
        <div class="thing" key={part.id}>
          <input
            type="radio"
            name="paint"
            aria-label={`Paint ${part.name}`}
            style={{ background: part.colour }}
            checked={chosen === part.id}
            onChange={() => {
              choice.value = part.id;
            }}
          />
          <Name studio={studio} thing={part} />
          {part.id !== BACKGROUND && (
            <>
              <PartOf studio={studio} thing={part} />
              <Button
                compact
                slight
                deletes
                label="Remove"
                about={part.name}
                icon="clear"
                onClick={() => studio.edit(`Removed ${quoted(part.name)}.`, removePart(part.id))}
              />
            </>
          )}
        </div>
      ))}
      <div class="controls">
        <Button
          label="Add a part"
          icon="plus"
          disabled={parts.length >= MOST_PARTS}
          onClick={add}
        />
      </div>
      {wholes.length > 0 && (
        <div class="thing">
          <span class="heading">Wholes</span>
          <span class="quiet">is part of</span>
        </div>
      )}
      {wholes.map((whole) => (
        <div class="thing whole" key={whole.id}>
          <Name studio={studio} thing={whole} />
          <PartOf studio={studio} thing={whole} />
        </div>
      ))}
    </div>
  );
}
