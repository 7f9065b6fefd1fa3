import { SiteNav } from "../../ui/SiteNav";
import "./start.css";
import { useCallback, useEffect } from "preact/hooks";
import { Button } from "../../ui/Button";
import { plural } from "../../ui/format";
import { type App, addressOf } from "../app";
import type { Offered } from "../files/gather";
import { set } from "../project/edits";
import { KINDS, type Kind, NOUNS, type Project, sizeOf } from "../project/project";
import { Choose } from "./Choose";
import { useDrops } from "./drops";
import { EmptyBin } from "./EmptyBin";
import { StoragePromise, StorageTrouble } from "./Messages";

const OFFERS: Record<Kind, { title: string; text: string; icon: string }> = {
  photos: {
    title: "Photos",
    text: "Hand signs, things on your desk, leaves. From your camera or from files.",
    icon: "M4 10h6l2-4h8l2 4h6v16H4zM16 13a4.5 4.5 0 100 9 4.5 4.5 0 000-9",
  },
  sounds: {
    title: "Sounds",
    text: "Words, claps, a doorbell. From your microphone or from files.",
    icon: "M5 14v4M10.5 9v14M16 4v24M21.5 11v10M27 14v4",
  },
  sentences: {
    title: "Sentences",
    text: "Requests, questions or notes. Typed, pasted or from a CSV.",
    icon: "M5 6h22v16H15l-6 5v-5H5zM10 12h12M10 16.5h8",
  },
  drawings: {
    title: "Drawings",
    text: "Shapes, symbols or an alphabet of your own. One of each is a start.",
    icon: "M4 22C9 6 14 5 14 10s-5 16 0 16 7-12 10-12 1 7 4 7",
  },
};

function Row({ app, project }: { app: App; project: Project }) {
  const { name, deleted, kind, history } = project;
  const { classes } = history.present;
  const toggle = () => app.projectStore.edit(project, set({ deleted: !deleted }));
  return (
    <li>
      <p>
        {deleted ? <s>{name}</s> : <a href={addressOf(project)}>{name}</a>}{" "}
        <span class="quiet">
          {plural(sizeOf(classes), NOUNS[kind])} in {classes.length}{" "}
          {classes.length === 1 ? "class" : "classes"}
        </span>
      </p>
      <Button slight deletes label={deleted ? "Restore" : "Delete"} about={name} onClick={toggle} />
    </li>
  );
}

export function StartScreen({
  app,
  projects,
  missing,
}: {
  app: App;
  projects: Project[];
  missing: boolean;
}) {
  const open = useCallback(
    (offered: Offered[] | Promise<Offered[]>) => void app.open(offered),
    [app],
  );
  useDrops(open);
  useEffect(() => {
    document.title = "Teach the Atlas neuron";
  }, []);
  return (
    <div class="start">
      <SiteNav here="teach/" />
      <h1>Teach it something</h1>
      <p class="lead">
        Show it a few examples, and try it at once. There is no training to wait for, it tells you
        when it does not know, and nothing leaves this device.
      </p>
      <StorageTrouble app={app} />
      {missing && <p class="notice">That project is not in this browser, or has been deleted.</p>}
      <div class="offers">
        {KINDS.map((kind) => (
          <button key={kind} type="button" onClick={() => app.create(kind)}>
            <svg viewBox="0 0 32 32" aria-hidden="true">
              <path d={OFFERS[kind].icon} />
            </svg>
            <b>{OFFERS[kind].title}</b> <span class="quiet">{OFFERS[kind].text}</span>
          </button>
        ))}
      </div>
      <div class="controls">
        <Choose label="Open a zip or CSV" icon="upload" accept=".zip,.csv,.tsv" onFiles={open} />
        <Choose folder label="Open a folder" onFiles={open} />
        <span class="quiet">A saved project, examples by class, or a pile to label.</span>
      </div>
      {projects.length > 0 && (
        <section>
          <h2>Your projects</h2>
          <StoragePromise />
          <ul class="list">
            {projects.map((project) => (
              <Row key={project.id} app={app} project={project} />
            ))}
          </ul>
          <div class="controls">
            <EmptyBin app={app} />
            <span class="quiet">Until then, whatever you delete can be brought back.</span>
          </div>
        </section>
      )}
      <p class="credits quiet">
        Photos are seen through ResNet-18 (He and others; weights from timm) or DINOv2 (Meta),
        sounds through Whisper (OpenAI), and sentences through MiniLM (Sentence Transformers), all
        under Apache 2.0. ONNX Runtime (MIT licence) runs them. Here are{" "}
        <a href="licenses.txt">all the licences</a>.
      </p>
    </div>
  );
}
