import "../theme.css";
import "../article/article.css";
import "./locks.css";
import { render } from "preact";
import { Article } from "./Article";
import { Studio } from "./own/studio";
import { Ring } from "./ring";
import { Trainer } from "./trainer";

const trainer = new Trainer();
void trainer.load();

render(<Article trainer={trainer} ring={new Ring(trainer)} studio={new Studio()} />, document.body);
