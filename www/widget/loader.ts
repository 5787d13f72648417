/** `widget.js`: the two elements. It runs in the host's page, so it is trusted with nothing. */
import { Widget } from "./element.ts";
import { Strip } from "./strip/element.ts";

// A page with two widgets may well have the script twice.
if (!customElements.get("rectree-widget")) {
  customElements.define("rectree-widget", Widget);
  customElements.define("rectree-strip", Strip);
}
