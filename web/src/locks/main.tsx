import "../theme.css";
import "../article/article.css";
import "./locks.css";
import { render } from "preact";
import { Article } from "./Article";
import { Ring } from "./ring";
import { Studio } from "./studio";

const studio = new Studio();
void studio.load();

render(<Article studio={studio} ring={new Ring(studio)} />, document.body);
