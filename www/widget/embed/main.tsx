import { render } from "preact";
import { Embed } from "./Embed.tsx";
import "../../app/styles/index.css";
import "./embed.css";

const root = document.getElementById("app");
if (root) render(<Embed />, root);
