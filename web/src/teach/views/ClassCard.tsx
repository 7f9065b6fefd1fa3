import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { causeOf } from "../../bridge/cause";
import { NameForm } from "../../pad-lessons/NameForm";
import { Button } from "../../ui/Button";
import { percent, plural } from "../../ui/format";
import type { Editor } from "../editor";
import { sentencesInLines } from "../files/lines";
import { joinClasses, removeClass, renameClass } from "../project/edits";
import { type Class, NOUNS, tidy } from "../project/project";
import { acceptedFor, Choose } from "./Choose";
import { ClassPicker } from "./ClassPicker";
import { Examples } from "./Examples";

interface Props {
  editor: Editor;
  of: Class;
}

function Score({ editor, of }: Props) {
  const { review } = editor.reviewer;
  const score = review.value?.scores.get(of.id);
  if (!score) return null;
  return (
    <span
      class="live"
      aria-busy={review.stale.value}
      data-testid="score"
      title={`${score.right} of ${score.tested} were read right when they were left out`}
    >
      {" · "}
      {percent(score.right / score.tested)} right
    </span>
  );
}

function AddSentences({ editor, of }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  async function add() {
    const { current } = field;
    if (!current) return;
    try {
      const typed = current.value;
      const added = await editor.addSentences(of.name, sentencesInLines(typed));
      if (added) current.value = current.value.replace(typed, "");
    } catch (error) {
      editor.app.report({ what: `Those lines were not added. ${causeOf(error)}` });
    }
  }
  function press(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    void add();
  }
  return (
    <div class="add-sentences">
      <textarea
        ref={field}
        rows={1}
        aria-label={`Sentences for ${of.name}, one a line`}
        placeholder="Type a sentence, or paste lines"
        onKeyDown={press}
      />
      <Button label="Add" about={`the sentences to ${of.name}`} onClick={add} />
    </div>
  );
}

export function ClassCard({ editor, of }: Props) {
  const { kind } = editor;
  const card = useRef<HTMLElement>(null);
  const editing = useSignal<"name" | "join" | undefined>(undefined);
  const edit = (what?: "name" | "join") => () => {
    editing.value = what;
    if (!what) card.current?.focus();
  };
  function rename(name: string) {
    if (name !== of.name && !editor.isFree(name)) return;
    editor.edit(renameClass(of.id, name));
    edit()();
  }
  return (
    <article ref={card} class="card" aria-label={of.name} data-drop={of.id} tabIndex={-1}>
      <div class="title">
        <h3>{of.name}</h3>
        <span class="quiet">
          {plural(of.examples.length, NOUNS[kind])}
          <Score editor={editor} of={of} />
        </span>
        <div class="actions">
          <Choose
            slight
            label="Add files"
            about={`to ${of.name}`}
            accept={acceptedFor(kind)}
            onFiles={(files) => editor.addFiles(files, of.id)}
          />
          <Button slight label="Rename" about={of.name} onClick={edit("name")} />
          <Button
            slight
            label="Join"
            about={`${of.name} into another class`}
            onClick={edit("join")}
          />
          <Button
            slight
            deletes
            label="Remove"
            about={of.name}
            onClick={() => editor.edit(removeClass(of.id))}
          />
        </div>
      </div>
      {editing.value === "name" && (
        <NameForm
          label="New name"
          action="Rename"
          initial={of.name}
          onName={(name) => rename(tidy(name))}
          onCancel={edit()}
        />
      )}
      {editing.value === "join" && (
        <div class="controls">
          <ClassPicker
            editor={editor}
            except={of.id}
            action="Join into"
            takesFocus
            onPick={(into) => editor.edit(joinClasses(of.id, into))}
          />
          <Button compact label="Cancel" icon="clear" onClick={edit()} />
        </div>
      )}
      <Examples editor={editor} of={of} onDone={edit()} />
      {kind === "sentences" && <AddSentences editor={editor} of={of} />}
    </article>
  );
}
