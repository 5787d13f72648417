import { parentPort } from "node:worker_threads";
import type { Call } from "./channel.ts";
import { handle } from "./importer-host.ts";

parentPort?.on("message", (call: Call) => parentPort?.postMessage(handle(call)));
