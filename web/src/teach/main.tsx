import "../theme.css";
import "./views/page.css";
import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { askToPersist } from "../offline/persist";
import { keepForOffline } from "../offline/register";
import { warnBeforeLeaving } from "../ui/leaving";
import { App } from "./app";
import { keepFocus } from "./views/keep-focus";
import { Page } from "./views/Page";

const app = new App();
warnBeforeLeaving(() => app.projectStore.unsaved.value || app.jobs.value.length > 0);
effect(() => {
  if (app.projectStore.unsaved.value) askToPersist();
});
keepForOffline();
keepFocus();

const address = signal(location.hash);
addEventListener("hashchange", () => {
  address.value = location.hash;
  scrollTo(0, 0);
});

render(<Page app={app} address={address} />, document.body);
