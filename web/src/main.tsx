import "./theme.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { Article } from "./article/Article";
import { keepForOffline } from "./offline/register";
import { acceptFiles } from "./pad-lessons/files";
import { Race } from "./race/race";
import { Drawing } from "./reading/drawing";
import { Reader } from "./reading/reader";
import { warnBeforeLeaving } from "./ui/leaving";

const reader = new Reader(new Drawing());
acceptFiles(reader);
warnBeforeLeaving(() => !!reader.contents.value?.unsaved);

// Registered late, so that it does not compete with the first download.
effect(() => {
  if (reader.ready.value) keepForOffline();
});

render(<Article reader={reader} race={new Race()} />, document.body);
