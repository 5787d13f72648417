import { render } from "preact";
import { dataFile } from "../../app/data-file.ts";
import { Frame, Refusal } from "./Frame.tsx";
import "../../app/styles/index.css";
import "./frame.css";
import "./views.css";

const data = dataFile();
const root = document.getElementById("app");
if (root) render(data ? <Frame data={data} /> : <Refusal />, root);
