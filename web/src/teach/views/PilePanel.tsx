import "./pile.css";
import { useComputed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Failure } from "../../ui/Failure";
import { count, percent, plural } from "../../ui/format";
import { Select } from "../../ui/Select";
import type { Editor } from "../editor";
import { exportPile } from "../exports";
import { NONE } from "../files/replies";
import type { Reading } from "../learning/survey";
import { removePile, setPrecision } from "../project/edits";
import { type Id, NOUNS, type Pile, precisionOf } from "../project/project";
import { acceptedFor, Choose } from "./Choose";
import { languageAdvice } from "./Model";
import { focusPileCard } from "./PileCard";
import { Thumbnail } from "./Thumbnail";

const PRECISIONS = [0.8, 0.9, 0.95, 0.99];
const SHOWN_A_PRESS = 10;

interface Props {
  editor: Editor;
}

function Openers({ editor, label }: Props & { label: string }) {
  const onFiles = editor.openPile.bind(editor);
  return (
    <>
      <Choose label={label} icon="upload" accept={acceptedFor(editor.kind)} onFiles={onFiles} />
      {editor.kind !== "sentences" && <Choose folder label="Open a folder" onFiles={onFiles} />}
    </>
  );
}

export function NoPile({ editor }: Props) {
  const things = editor.kind === "sentences" ? "messages" : editor.kind;
  return (
    <section class="waiting no-pile">
      <h2>Label a pile</h2>
      <p>
        Drop thousands of {things} that have no class. It asks you about those that teach it most,
        tells you how many of the rest it is sure of, and gives you{" "}
        {editor.kind === "sentences" ? "your file back" : "a list of them all"} with the answers.
      </p>
      <div class="controls">
        <Openers editor={editor} label="Open a pile" />
      </div>
    </section>
  );
}

function Progress({ editor, pile: { items, twins } }: Props & { pile: Pile }) {
  const { owners, surveyor } = editor.labelling;
  const [survey, waiting, noun] = [
    surveyor.survey.value,
    surveyor.waiting.value,
    NOUNS[editor.kind],
  ];
  const sureOnes = useComputed(() => {
    const readings = [...(surveyor.survey.value?.readings ?? [])];
    return readings.filter(([, { sure }]) => sure).length;
  }).value;
  // Each key comes here, so it goes through the few that are labelled and never through the pile.
  const taught = [...owners.value.keys()].filter((id) => editor.labelling.items.value.has(id));
  const labelled = taught.length;
  const sure = sureOnes - taught.filter((id) => survey?.readings.get(id)?.sure).length;
  const [foreign, unreadable] = [survey?.foreign.size ?? 0, surveyor.unreadable.value.size];
  return (
    <>
      <p data-testid="coverage">
        You have labelled <b>{count(labelled)}</b> of {plural(items.length, noun)}.{" "}
        <span aria-busy={surveyor.survey.stale.value}>
          It is sure of <b>{count(sure)}</b> more, which makes{" "}
          <b>{percent(Math.floor((100 * (labelled + sure)) / items.length) / 100)}</b> of the pile.
        </span>
      </p>
      <div class="coverage" aria-hidden="true">
        <i style={{ flex: labelled }} />
        <i style={{ flex: sure }} />
        <i style={{ flex: items.length - labelled - sure }} />
      </div>
      <p class="quiet">
        {waiting > 1 && `Reading: ${plural(waiting, noun)} to go. `}
        {twins.length > 0 && `Copies (${count(twins.length)}) get the answers of their twins. `}
        {unreadable > 0 && `${count(unreadable)} could not be read. `}
        It learns when to be sure from your labels, and for that it also asks about some easy ones.
      </p>
      {foreign > 0 && (
        <p class="warning">
          {count(foreign)} of them {foreign > 1 ? "do" : "does"} not look like English, which is all
          that this model reads well. {languageAdvice()}
        </p>
      )}
    </>
  );
}

function Browser({ editor }: Props) {
  const { labelling, app } = editor;
  const chosen = useSignal<string | undefined>(undefined);
  const most = useSignal(SHOWN_A_PRESS);
  // By class. No class has an empty name, so that stands for the unfamiliar.
  const groups = useComputed(() => {
    const all = new Map<string, [Id, Reading][]>();
    for (const entry of labelling.surveyor.survey.value?.readings ?? []) {
      const name = entry[1].familiar ? entry[1].label : "";
      all.get(name)?.push(entry) ?? all.set(name, [entry]);
    }
    return all;
  }).value;
  const names = [...editor.classes.value.map(({ name }) => name), ""];
  if (groups.size === 0) return null;
  const name = names.find((it) => it === chosen.value) ?? names.find((it) => groups.has(it)) ?? "";
  const open = (groups.get(name) ?? [])
    .filter(([id]) => !labelling.owners.value.has(id))
    .sort((a, b) => a[1].probability - b[1].probability);
  function correct(id: Id) {
    labelling.show(id);
    focusPileCard();
  }
  return (
    <section aria-labelledby="pile-answers">
      <h2 id="pile-answers">Look through its answers</h2>
      <Select
        label="Its answer, the most doubtful first"
        value={name}
        choices={names}
        nameOf={(it) => `${it || NONE} (${count(groups.get(it)?.length ?? 0)})`}
        onChange={(it) => {
          chosen.value = it;
          most.value = SHOWN_A_PRESS;
        }}
      />
      <ul class="list pointers">
        {open.slice(0, most.value).map(([id, { sure, probability }]) => {
          const example = app.projectStore.examples.get(id);
          const about =
            typeof example?.content === "string" ? example.content.slice(0, 60) : example?.name;
          return (
            example && (
              <li key={id} data-testid="answered">
                <Thumbnail example={example} />
                <p class="quiet">
                  {percent(Math.min(probability, 0.99))}, {sure ? "sure" : "not sure"}
                </p>
                {name && (
                  <Button
                    slight
                    deletes
                    label="Right"
                    about={about}
                    onClick={() => labelling.label(name, example)}
                  />
                )}
                <Button slight label="Change" about={about} onClick={() => correct(id)} />
              </li>
            )
          );
        })}
      </ul>
      {open.length > most.value && (
        <div class="controls">
          <Button
            slight
            label="Show more"
            about="answers"
            onClick={() => {
              most.value += 2 * SHOWN_A_PRESS;
            }}
          />
        </div>
      )}
    </section>
  );
}

export function PilePanel({ editor, pile }: Props & { pile: Pile }) {
  const { surveyor } = editor.labelling;
  useEffect(() => surveyor.use(), [surveyor]);
  const precision = useComputed(() => precisionOf(editor.project.value)).value;
  return (
    <>
      <section aria-labelledby="pile">
        <h2 id="pile">{pile.name}</h2>
        {surveyor.failure.value && (
          <Failure
            what="The pile could not be read."
            cause={surveyor.failure.value}
            onRetry={() => {
              surveyor.failure.value = undefined;
            }}
          />
        )}
        <Progress editor={editor} pile={pile} />
        <Select
          label="Of its sure answers, this many should be right"
          value={precision}
          choices={PRECISIONS}
          nameOf={percent}
          onChange={(share) => editor.edit(setPrecision(share))}
        />
        <div class="controls">
          <Button
            primary
            label="Download with answers"
            icon="download"
            onClick={() => exportPile(editor)}
          />
          <Openers editor={editor} label="Open another pile" />
          <Button slight deletes label="Remove the pile" onClick={() => editor.edit(removePile)} />
        </div>
      </section>
      <Browser editor={editor} />
    </>
  );
}
