import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { exampleOf, LONGEST_SENTENCE, tidy } from "../project/project";
import type { Workshop } from "../workshop";

export function SentenceInput({ workshop }: { workshop: Workshop }) {
  const field = useRef<HTMLTextAreaElement>(null);
  // A dropped file may bring the sentence.
  useSignalEffect(() => {
    const text = workshop.trial.value?.content;
    if (field.current && typeof text === "string" && text !== tidy(field.current.value))
      field.current.value = text;
  });
  // Once it is taught, typing starts the next one.
  useSignalEffect(() => {
    if (workshop.taught.value) field.current?.select();
  });
  function type(text: string) {
    workshop.trial.value = text ? exampleOf(text) : undefined;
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
