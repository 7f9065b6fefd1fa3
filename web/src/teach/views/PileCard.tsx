import { useEffect, useId, useRef } from "preact/hooks";
import { Button } from "../../ui/Button";
import type { Editor } from "../editor";
import { isSound } from "../files/wav";
import { undoStep } from "../project/edits";
import { type Example, LONGEST_NAME, NOUNS, tidy } from "../project/project";
import { Model } from "./Model";
import { play } from "./Spectrogram";
import { Thumbnail } from "./Thumbnail";

interface Props {
  editor: Editor;
}

export const focusPileCard = () => document.querySelector<HTMLElement>(".pile-item")?.focus();

function playItem(item?: Example) {
  if (isSound(item?.content)) play(item.content);
}

function useKeys({ labelling }: Editor) {
  useEffect(() => {
    function press(event: KeyboardEvent) {
      const { key, ctrlKey, metaKey, altKey, repeat } = event;
      const typing = document.activeElement?.matches("input, textarea, select, dialog *");
      if (typing || ctrlKey || metaKey || altKey || repeat) return;
      const { ready, classes } = labelling.guesses.value;
      const guess = ready && /^\d$/.test(key) && classes[Number(key) - 1];
      if (guess) labelling.label(guess.name);
      else if (key === "s") labelling.skip();
      else if (key === "p") playItem(labelling.current.value);
      else if (key === "o") document.querySelector<HTMLElement>(".other-class input")?.focus();
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [labelling]);
}

function OtherClass({ editor }: Props) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const names = editor.classes.value.map(({ name }) => name);
  function submit(event: Event) {
    event.preventDefault();
    const typed = tidy(field.current?.value ?? "");
    if (!field.current || !typed || !editor.labelling.current.value) return;
    const known = names.find((name) => name.toLowerCase() === typed.toLowerCase());
    editor.labelling.label(names.includes(typed) ? typed : (known ?? typed));
    field.current.value = "";
    focusPileCard();
  }
  return (
    <form class="name-form other-class" onSubmit={submit}>
      <div class="field">
        <label for={id}>Another or a new class</label>
        <input
          ref={field}
          id={id}
          type="text"
          list={`${id}-names`}
          maxLength={LONGEST_NAME}
          autocomplete="off"
          autocapitalize="off"
        />
        <datalist id={`${id}-names`}>
          {names.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </div>
      <button type="submit" class="button primary">
        Label
      </button>
      <Button label="Skip" onClick={() => editor.labelling.skip()} />
    </form>
  );
}

function Nothing({ editor: { labelling, kind } }: Props) {
  const { survey, failure } = labelling.surveyor;
  if (failure.value) return null;
  const done = survey.value && !survey.stale.value;
  return (
    <span class="quiet">
      {done
        ? `No ${NOUNS[kind]} is left to ask about.`
        : "Looking for what is most worth labelling…"}
    </span>
  );
}

/** The item that is most worth labelling, and its best guesses. */
export function PileCard({ editor }: Props) {
  const { labelling, kind } = editor;
  const item = labelling.current.value;
  const { ready, classes } = labelling.guesses.value;
  const canUndo = editor.project.value.history.past.length > 0;
  useKeys(editor);
  useEffect(() => playItem(item), [item]);
  return (
    <section class="try" aria-labelledby="pile-question">
      <div class="title">
        <h2 id="pile-question">Which class is this?</h2>
        {/* On a phone the Undo bar starts below the first screen. */}
        <Button
          slight
          label="Back"
          about="one step"
          icon="undo"
          disabled={!canUndo}
          onClick={() => editor.edit(undoStep)}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class={`pile-item ${kind}`} role="status" tabIndex={0} data-testid="item">
        {item ? <Thumbnail key={item.id} example={item} /> : <Nothing editor={editor} />}
      </div>
      {/* By their place, so that the focus stays on a button when its class changes. */}
      <ol class="list guesses" aria-label="The best guesses">
        {classes.map(({ name }, i) => (
          <li key={i}>
            <button
              type="button"
              class="button"
              aria-disabled={!ready}
              aria-keyshortcuts={String(i + 1)}
              onClick={() => ready && labelling.label(name)}
            >
              <span>{name}</span>
            </button>
          </li>
        ))}
      </ol>
      <OtherClass editor={editor} />
      <p class="quiet shortcuts">
        A digit takes that guess, O names another class, and S skips.
        {kind === "sounds" && " P plays it again."}
      </p>
      <Model editor={editor} />
    </section>
  );
}
