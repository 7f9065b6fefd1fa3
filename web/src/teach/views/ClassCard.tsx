import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { causeOf } from "../../bridge/cause";
import { NameForm } from "../../teaching/NameForm";
import { Button } from "../../ui/Button";
import { percent, plural } from "../../ui/format";
import { sentencesInLines } from "../files/lines";
import { joinClasses, removeClass, renameClass } from "../project/edits";
import { type Class, exampleOf, NOUNS, tidy } from "../project/project";
import type { Workshop } from "../workshop";
import { acceptedFor, Choose } from "./Choose";
import { ClassPicker } from "./ClassPicker";
import { Examples } from "./Examples";

interface Props {
  workshop: Workshop;
  of: Class;
}

function Score({ workshop, of }: Props) {
  const { review } = workshop.reviewer;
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

function AddSentences({ workshop, of }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  function add() {
    if (!field.current) return;
    try {
      const examples = sentencesInLines(field.current.value).map(({ text }) => exampleOf(text));
      if (workshop.teach(of.name, examples)) field.current.value = "";
    } catch (error) {
      workshop.desk.report({ what: `Those lines were not added. ${causeOf(error)}` });
    }
  }
  function press(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    add();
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

export function ClassCard({ workshop, of }: Props) {
  const { kind } = workshop;
  const card = useRef<HTMLElement>(null);
  const editing = useSignal<"name" | "join" | undefined>(undefined);
  const edit = (what?: "name" | "join") => () => {
    editing.value = what;
    if (!what) card.current?.focus();
  };
  function rename(name: string) {
    if (name !== of.name && !workshop.isFree(name)) return;
    workshop.edit(renameClass(of.id, name));
    edit()();
  }
  return (
    <article ref={card} class="card" aria-label={of.name} data-drop={of.id} tabIndex={-1}>
      <div class="title">
        <h3>{of.name}</h3>
        <span class="quiet">
          {plural(of.examples.length, NOUNS[kind])}
          <Score workshop={workshop} of={of} />
        </span>
        <div class="actions">
          <Choose
            slight
            label="Add files"
            about={`to ${of.name}`}
            accept={acceptedFor(kind)}
            onFiles={(files) => workshop.addFiles(files, of.id)}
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
            onClick={() => workshop.edit(removeClass(of.id))}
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
            workshop={workshop}
            except={of.id}
            action="Join into"
            takesFocus
            onPick={(into) => workshop.edit(joinClasses(of.id, into))}
          />
          <Button compact label="Cancel" icon="clear" onClick={edit()} />
        </div>
      )}
      <Examples workshop={workshop} of={of} onDone={edit()} />
      {kind === "sentences" && <AddSentences workshop={workshop} of={of} />}
    </article>
  );
}
