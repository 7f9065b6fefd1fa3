import "./theme.css";
import { render } from "preact";
import { Article } from "./article/Article";
import { Drawing } from "./reading/drawing";
import { Reader } from "./reading/reader";
import { Comparison } from "./reconstruction/comparison";

const drawing = new Drawing();
const reader = new Reader(drawing);
const comparison = new Comparison(drawing, reader);

render(<Article drawing={drawing} reader={reader} comparison={comparison} />, document.body);
