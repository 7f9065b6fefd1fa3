import "../theme.css";
import "./views/page.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { keepForOffline } from "../offline/register";
import { warnBeforeLeaving } from "../ui/leaving";
import { Desk } from "./desk";
import { Page } from "./views/Page";

const desk = new Desk();
warnBeforeLeaving(() => desk.notebook.unsaved.value || desk.jobs.value.length > 0);
keepForOffline();

const address = signal(location.hash);
addEventListener("hashchange", () => {
  address.value = location.hash;
  scrollTo(0, 0);
});

render(<Page desk={desk} address={address} />, document.body);
