import type { ReadonlySignal } from "@preact/signals";
import { type App, addressOf } from "../app";
import { Messages } from "./Messages";
import { ProjectScreen } from "./ProjectScreen";
import { StartScreen } from "./StartScreen";

export function Page({ app, address }: { app: App; address: ReadonlySignal<string> }) {
  const projects = app.projectStore.projects.value;
  if (!projects) return null;
  const open = projects.find((it) => !it.deleted && addressOf(it) === address.value);
  return (
    <main>
      {open ? (
        <ProjectScreen key={open.id} app={app} project={open} />
      ) : (
        <StartScreen
          app={app}
          projects={projects}
          missing={address.value.startsWith("#project=")}
        />
      )}
      <Messages app={app} />
    </main>
  );
}
