import { useId } from "preact/hooks";
import { Button } from "../../ui/Button";
import { count, inWords, percent, quoted } from "../../ui/format";
import type { Editor } from "../editor";
import type { Review } from "../learning/review";
import {
  confirmExample,
  deleteExamples,
  joinClasses,
  moveExamples,
  setFamiliarShare,
} from "../project/edits";
import { familiarShareOf, type Kind, NOUNS } from "../project/project";
import { Thumbnail } from "./Thumbnail";

const MOST_POINTERS = 5;

/** What comes from one recording never tests itself. */
const ANOTHER: Partial<Record<Kind, string>> = {
  photos: "another recording or photo",
  sounds: "another take or file",
};

interface Props {
  editor: Editor;
  review: Review;
}

function Estimate({ editor, review: { scores, interval } }: Props) {
  const noun = NOUNS[editor.kind];
  const sum = (key: "right" | "tested") =>
    [...scores.values()].reduce((all, it) => all + it[key], 0);
  const filled = editor.classes.value.filter(({ examples }) => examples.length > 0);
  const untested = filled.filter(({ id }) => !scores.has(id)).map(({ name }) => quoted(name));
  const another = ANOTHER[editor.kind] ?? `another ${noun}`;
  if (filled.length < 2) return <p class="quiet">It tests itself once two classes have {noun}s.</p>;
  return (
    <p data-testid="estimate">
      {scores.size > 0 && (
        <>
          It reads <b>{percent(sum("right") / sum("tested"))}</b> of your {noun}s right when each is
          left out of its lessons: {count(sum("right"))} of {count(sum("tested"))}.{" "}
          <span class="quiet">
            On more like them, expect {percent(interval[0])} to {percent(interval[1])}. Real use may
            differ.
          </span>{" "}
        </>
      )}
      {untested.length > 0 && (
        <span class="quiet">
          To be tested, {inWords(untested)} {untested.length > 1 ? "each need" : "needs"} {another}.
        </span>
      )}
    </p>
  );
}

function Pointers({ editor, review: { alike, suspects } }: Props) {
  const noun = NOUNS[editor.kind];
  const pairs = alike.slice(0, MOST_POINTERS).map(({ pair, confused, tested }) => {
    const [one, other] = pair.map((id) => editor.classOf(id));
    return (
      one &&
      other && (
        <li key={String(pair)} data-testid="alike">
          <p>
            <b>{one.name}</b> and <b>{other.name}</b> look alike.{" "}
            <span class="quiet">
              {confused} of their {count(tested)} were taken for the other. Add {noun}s that show
              how they differ.
            </span>
          </p>
          <Button
            slight
            deletes
            label="Join them"
            about={`${one.name} and ${other.name}`}
            onClick={() => editor.edit(joinClasses(other.id, one.id))}
          />
        </li>
      )
    );
  });
  const { confirmed = [] } = editor.project.value.history.present;
  const doubtful = suspects.filter(({ id }) => !confirmed.includes(id));
  const strays = doubtful.slice(0, MOST_POINTERS).map(({ id, owner, answer }) => {
    const [example, from, to] = [
      editor.app.projectStore.examples.get(id),
      editor.classOf(owner),
      editor.classOf(answer),
    ];
    return (
      example &&
      from?.examples.includes(id) &&
      to && (
        <li key={id} class="suspect" data-testid="suspect">
          <Thumbnail example={example} label={`a doubtful ${noun}`} />
          <p>
            It is in <b>{from.name}</b>, but looks like <b>{to.name}</b>.
          </p>
          <Button
            slight
            deletes
            label="It’s right"
            about={`in ${from.name}`}
            onClick={() => editor.edit(confirmExample(id))}
          />
          <Button
            slight
            deletes
            label="Move"
            about={`it to ${to.name}`}
            onClick={() => editor.edit(moveExamples([id], to.id))}
          />
          <Button
            slight
            deletes
            label="Delete"
            about={`it from ${from.name}`}
            onClick={() => editor.edit(deleteExamples([id]))}
          />
        </li>
      )
    );
  });
  return (
    <ul class="list pointers">
      {pairs}
      {strays}
    </ul>
  );
}

/** The values of `familiarShare`, from lenient to strict. */
const SHARES = [0.9999, 0.999, 0.995, 0.99, 0.97, 0.95, 0.9, 0.8, 0.65, 0.5];

function Strictness({ editor }: { editor: Editor }) {
  const id = useId();
  const familiarShare = familiarShareOf(editor.project.value);
  return (
    <div class="strictness">
      <label for={id}>How readily it says “none of these”</label>
      <div class="controls quiet">
        Rarely
        <input
          id={id}
          type="range"
          max={SHARES.length - 1}
          value={SHARES.findIndex((share) => share <= familiarShare)}
          onInput={({ currentTarget }) =>
            editor.edit(setFamiliarShare(SHARES[currentTarget.valueAsNumber] as number))
          }
        />
        Often
      </div>
      <p class="quiet">
        It learns what is usual from how your examples vary. If they are all much alike, raise this,
        or add a class for “anything else”.
      </p>
    </div>
  );
}

export function Advice({ editor }: { editor: Editor }) {
  const { review, failure } = editor.reviewer;
  return (
    <section aria-labelledby="advice">
      <h2 id="advice">How well it knows them</h2>
      <div class="live" aria-busy={review.stale.value}>
        {review.value ? (
          <>
            <Estimate editor={editor} review={review.value} />
            <Pointers editor={editor} review={review.value} />
          </>
        ) : (
          <p class="quiet">
            {failure.value
              ? `It could not test itself. ${failure.value}`
              : "It tests itself when it has learned your examples."}
          </p>
        )}
      </div>
      <Strictness editor={editor} />
    </section>
  );
}
