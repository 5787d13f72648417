import type { Call } from "./channel.ts";
import { handle } from "./packer-host.ts";

self.onmessage = ({ data }: MessageEvent<Call>) => handle(data, (reply) => self.postMessage(reply));
