import { render } from "preact";
import "../app/styles/index.css";
import "../app/styles/files.css";
import { Packer } from "./Packer.tsx";
import "./pack.css";

const root = document.getElementById("app");
if (root) render(<Packer />, root);
