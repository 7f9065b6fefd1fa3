import { Button } from "../../ui/Button";
import type { App } from "../app";
import { EmptyBin } from "./EmptyBin";

export function StorageTrouble({ app, onSave }: { app: App; onSave?: () => void }) {
  const cause = app.projectStore.saveError.value;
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

/** Work under way, and what went wrong. They float, since their cause may be anywhere on the page. */
export function Messages({ app }: { app: App }) {
  const problems = app.problems.value;
  const dismiss = () => {
    app.problems.value = [];
  };
  return (
    <div class="messages">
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
            {problems.map(({ what, failures }) => (
              <div key={what}>
                <strong>{what}</strong>
                {failures?.map(({ path, cause }) => (
                  <p key={path}>
                    {path}: <span class="quiet">{cause}</span>
                  </p>
                ))}
              </div>
            ))}
          </div>
          <Button compact label="Dismiss" icon="clear" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
