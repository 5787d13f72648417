/** `strip-frame.js`: the strips' engine in a hidden frame, for a host that cannot run it itself. */
import { answer } from "./lists.ts";
import type { Question } from "./protocol.ts";

addEventListener("message", async ({ source, data, ports: [port] }: MessageEvent<Question>) => {
  if (source !== parent || !port) return;
  // The answer may have to wait for the data, so this says that the frame is there.
  port.postMessage(null);
  port.postMessage(await answer(data));
});
