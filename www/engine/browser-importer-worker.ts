import type { Call } from "./channel.ts";
import { handle } from "./importer-host.ts";

self.onmessage = ({ data }: MessageEvent<Call>) => self.postMessage(handle(data));
