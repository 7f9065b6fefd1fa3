import { persistent } from "../../offline/persist";
import { Button } from "../../ui/Button";
import { count } from "../../ui/format";
import type { App, Problem } from "../app";
import { ColumnChooser } from "./ColumnChooser";
import { EmptyBin } from "./EmptyBin";

/** More would hold up the page. */
const MOST_LISTED = 200;

export function StorageTrouble({ app, onSave }: { app: App; onSave?: () => void }) {
  const cause = app.projectStore.failure.value?.cause;
  if (!cause) return null;
  return (
    <div class="notice failure" role="alert">
      <p>
        <strong>{cause}</strong> New changes are kept only while this tab stays open.
      </p>
      <div class="controls">
        {onSave && <Button label="Save as a zip" icon="download" onClick={onSave} />}
        <EmptyBin app={app} />
        <Button label="Try again" onClick={() => app.projectStore.save()} />
      </div>
    </div>
  );
}

/** A browser may clear the storage of a site that it has not promised to keep. */
export function StoragePromise() {
  if (persistent.value) return null;
  return (
    <p class="quiet" data-testid="not-kept">
      This browser has not promised to keep your projects, and may clear them when it runs short of
      space or you stay away. Save those that matter as a zip.
    </p>
  );
}

/** Work under way, and what went wrong. They float, since their cause may be anywhere on the page. */
export function Messages({ app }: { app: App }) {
  const problems = app.problems.value;
  const [question] = app.questions.value;
  function accept(problem: Problem) {
    problem.offer?.act();
    app.problems.value = problems.filter((it) => it !== problem);
  }
  const dismiss = () => {
    app.problems.value = [];
  };
  return (
    <div class="messages">
      {question && <ColumnChooser key={question.preview} {...question} />}
      {app.jobs.value.map(({ what, done, stop }) => (
        <div key={what} class="notice job" aria-busy="true">
          <label>
            {what}… <progress value={done} />
          </label>
          {stop && <Button slight label="Stop" about={what.toLowerCase()} onClick={stop} />}
        </div>
      ))}
      {problems.length > 0 && (
        <div class="notice problems">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div role="alert" tabIndex={0}>
            {/* An offer comes first, where a long list cannot hide it. */}
            {problems
              .filter(({ offer }) => offer)
              .map((problem) => (
                <div key={problem.what} class="controls">
                  <b>{problem.what}</b>
                  <Button label={problem.offer?.label ?? ""} onClick={() => accept(problem)} />
                </div>
              ))}
            {problems
              .filter(({ offer }) => !offer)
              .map(({ what, failures = [] }, i) => (
                <div key={i}>
                  <strong>{what}</strong>
                  {failures.slice(0, MOST_LISTED).map(({ path, cause }, place) => (
                    <p key={place}>
                      {path}: <span class="quiet">{cause}</span>
                    </p>
                  ))}
                  {failures.length > MOST_LISTED && (
                    <p>And {count(failures.length - MOST_LISTED)} more.</p>
                  )}
                </div>
              ))}
          </div>
          <Button compact label="Dismiss" icon="clear" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
