import { useSignal } from "@preact/signals";
import { Button } from "../../ui/Button";
import { count } from "../../ui/format";
import { useOnScreen } from "../../ui/on-screen";
import type { Editor } from "../editor";
import { type Change, deleteExamples, moveExamples } from "../project/edits";
import { type Class, type Example, type Id, NOUNS } from "../project/project";
import { ClassPicker } from "./ClassPicker";
import { Thumbnail } from "./Thumbnail";

const SHOWN_AT_FIRST = 12;
const SHOWN_A_PRESS = 60;

interface Props {
  editor: Editor;
  of: Class;
  /** Called when the buttons that had the focus have gone. */
  onDone: () => void;
}

interface TileProps {
  editor: Editor;
  id: Id;
  /** Nothing while it is on its way from storage. */
  example?: Example;
  label: string;
  selected: boolean;
  onToggle: () => void;
}

function Tile({ editor, id, example, label, selected, onToggle }: TileProps) {
  const selects = { type: "button", "aria-pressed": selected, onClick: onToggle } as const;
  if (!example) {
    return editor.app.projectStore.missing.has(id) ? (
      <button class="quiet" {...selects}>
        Not stored
      </button>
    ) : null;
  }
  const cause = editor.classifier.unreadable.value.get(id);
  const shown = (
    <>
      <Thumbnail example={example} label={label} />
      {cause && (
        <span class="unreadable" title={cause}>
          Unread
        </span>
      )}
    </>
  );
  // A tap on a sound plays it, so it is selected by its corner.
  return editor.kind === "sounds" ? (
    <>
      {shown}
      <button class="corner" aria-label={`Select ${label}`} title={example.name} {...selects} />
    </>
  ) : (
    <button title={example.name} {...selects}>
      {shown}
    </button>
  );
}

/** The newest first. Those that are selected can be moved or deleted. */
export function Examples({ editor, of, onDone }: Props) {
  const { kind, app } = editor;
  const most = useSignal(SHOWN_AT_FIRST);
  const picked = useSignal(new Set<Id>());
  const { box, near } = useOnScreen();
  const seen = useSignal(false);
  if (near.value) seen.value = true;

  const selected = of.examples.filter((id) => picked.value.has(id));
  const shown = of.examples.slice(-most.value).reverse();
  const hidden = of.examples.length - shown.length;
  // They may still be on their way from storage.
  if (shown.some((id) => !app.projectStore.examples.has(id))) void app.projectStore.arrivals.value;

  const select = (ids: Id[]) => {
    picked.value = new Set(ids);
  };
  const toggle = (id: Id) =>
    select(picked.value.has(id) ? selected.filter((it) => it !== id) : [...selected, id]);
  function finish(change?: Change) {
    if (change) editor.edit(change);
    select([]);
    onDone();
  }
  const showMore = () => {
    most.value += SHOWN_A_PRESS;
  };

  return (
    <div ref={box} class={`examples ${kind}`}>
      <ul hidden={shown.length === 0}>
        {shown.map((id, i) => (
          <li key={id}>
            {seen.value && (
              <Tile
                editor={editor}
                id={id}
                example={app.projectStore.examples.get(id)}
                label={`${NOUNS[kind]} ${of.examples.length - i}`}
                selected={picked.value.has(id)}
                onToggle={() => toggle(id)}
              />
            )}
          </li>
        ))}
      </ul>
      {hidden > 0 && (
        <Button
          slight
          label={`Show ${count(Math.min(hidden, SHOWN_A_PRESS))} more`}
          about={`of ${of.name}`}
          onClick={showMore}
        />
      )}
      {selected.length > 0 && (
        <div class="controls selection">
          <b>{count(selected.length)} selected</b>
          <Button
            deletes
            label="Delete"
            about="the selected"
            onClick={() => finish(deleteExamples(selected))}
          />
          <ClassPicker
            editor={editor}
            except={of.id}
            action="Move to"
            onPick={(into) => finish(moveExamples(selected, into))}
          />
          <Button slight label="Select all" onClick={() => select(of.examples)} />
          <Button slight label="Select none" onClick={() => finish()} />
        </div>
      )}
    </div>
  );
}
