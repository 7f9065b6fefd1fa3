import "./classes.css";
import { useEffect, useState } from "preact/hooks";
import { plural } from "../../ui/format";
import type { Editor } from "../editor";
import { NOUNS } from "../project/project";
import { acceptedFor, Choose } from "./Choose";
import { ClassCard } from "./ClassCard";

const IDEAS = {
  photos:
    "Name two things, such as a mug and a thumb up. Then hold each before the camera and turn it about while you record, or add files.",
  sounds:
    "Name two sounds, such as “yes” and a clap. Then hold a class’s button and make its sound a few times, with a pause after each. Or add files.",
  sentences:
    "Name two topics, such as weather and music, and write five sentences for each. A CSV with a column of labels brings its own classes.",
  drawings:
    "Name two shapes, such as a star and a house. Draw one, and tap “It’s this” beside its name.",
};

const CARDS_A_FRAME = 3;

/** Drawing many cards at once would hold up the page, so a few are added with each frame. */
function useCardLimit(classes: number) {
  const [limit, setLimit] = useState(CARDS_A_FRAME);
  useEffect(() => {
    // One to spare, so that a new class shows at once.
    if (limit <= classes) setLimit(limit + CARDS_A_FRAME);
  }, [limit, classes]);
  return limit;
}

function Backlog({ editor: { classifier, kind } }: { editor: Editor }) {
  const waiting = classifier.lesson.value?.waiting ?? 0;
  return (
    <span class="quiet" aria-busy={classifier.lesson.stale.value}>
      {waiting > 1 && `Learning: ${plural(waiting, NOUNS[kind])} to go`}
    </span>
  );
}

export function Classes({ editor }: { editor: Editor }) {
  const { kind } = editor;
  const classes = editor.classes.value;
  const limit = useCardLimit(classes.length);
  return (
    <section aria-labelledby="classes" aria-busy={limit < classes.length}>
      <div class="title">
        <h2 id="classes">Classes</h2>
        <Backlog editor={editor} />
        <Choose
          slight
          label={kind === "sentences" ? "Import a CSV" : "Import a zip"}
          accept={kind === "sentences" ? acceptedFor(kind) : ".zip"}
          onFiles={(files) => editor.addFiles(files)}
        />
        <Choose slight folder label="Import folders" onFiles={(files) => editor.addFiles(files)} />
      </div>
      {classes.length === 0 && <p class="waiting">{IDEAS[kind]}</p>}
      {classes.slice(0, limit).map((each) => (
        <ClassCard key={each.id} editor={editor} of={each} />
      ))}
    </section>
  );
}
