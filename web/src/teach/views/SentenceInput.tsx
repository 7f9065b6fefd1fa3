import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Editor } from "../editor";
import { exampleOf, LONGEST_SENTENCE, tidy } from "../project/project";

export function SentenceInput({ editor }: { editor: Editor }) {
  const field = useRef<HTMLTextAreaElement>(null);
  // A dropped file may bring the sentence.
  useSignalEffect(() => {
    const text = editor.trial.value?.content;
    if (field.current && typeof text === "string" && text !== tidy(field.current.value))
      field.current.value = text;
  });
  // Once it is taught, typing starts the next one.
  useSignalEffect(() => {
    if (editor.taught.value) field.current?.select();
  });
  function type(text: string) {
    editor.trial.value = text ? exampleOf(text) : undefined;
  }
  return (
    <label class="field">
      <span class="quiet">Try a sentence</span>
      <textarea
        ref={field}
        rows={3}
        maxLength={LONGEST_SENTENCE}
        onInput={({ currentTarget }) => type(tidy(currentTarget.value))}
      />
    </label>
  );
}
