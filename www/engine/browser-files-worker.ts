import type { Call } from "./channel.ts";
import { handle } from "./files-host.ts";

self.onmessage = ({ data }: MessageEvent<Call>) => handle(data, (reply) => self.postMessage(reply));
