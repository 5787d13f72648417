import { load } from "../engine/browser.ts";

const engine = await load();
document.body.append(`${engine.info.items} ${engine.info.plural}`);
