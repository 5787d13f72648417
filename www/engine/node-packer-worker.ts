import { parentPort } from "node:worker_threads";
import type { Call } from "./channel.ts";
import { handle } from "./packer-host.ts";

parentPort?.on("message", (call: Call) => handle(call, (reply) => parentPort?.postMessage(reply)));
