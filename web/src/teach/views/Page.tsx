import type { ReadonlySignal } from "@preact/signals";
import { addressOf, type Desk } from "../desk";
import { Messages } from "./Messages";
import { ProjectScreen } from "./ProjectScreen";
import { StartScreen } from "./StartScreen";

export function Page({ desk, address }: { desk: Desk; address: ReadonlySignal<string> }) {
  const projects = desk.notebook.projects.value;
  if (!projects) return null;
  const open = projects.find((it) => !it.deleted && addressOf(it) === address.value);
  return (
    <main>
      {open ? (
        <ProjectScreen key={open.id} desk={desk} project={open} />
      ) : (
        <StartScreen
          desk={desk}
          projects={projects}
          missing={address.value.startsWith("#project=")}
        />
      )}
      <Messages desk={desk} />
    </main>
  );
}
