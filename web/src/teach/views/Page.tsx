import type { ReadonlySignal } from "@preact/signals";
import { type App, addressOf, PILE } from "../app";
import { Messages } from "./Messages";
import { ProjectScreen } from "./ProjectScreen";
import { StartScreen } from "./StartScreen";

export function Page({ app, address }: { app: App; address: ReadonlySignal<string> }) {
  const projects = app.projectStore.projects.value;
  if (!projects) return null;
  const open = projects.find(
    (it) => !it.deleted && addressOf(it) === address.value.replace(PILE, ""),
  );
  const ofPile = address.value.endsWith(PILE) && open?.kind !== "drawings";
  return (
    <main>
      {open ? (
        <ProjectScreen key={open.id} app={app} project={open} ofPile={ofPile} />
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
