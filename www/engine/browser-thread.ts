import type { Reply, StartThread } from "./channel.ts";
import { messageOf, RecTreeError } from "./error.ts";

export function browserThread(Kind: new () => Worker): StartThread {
  return (onReply, onCrash) => {
    let worker: Worker;
    try {
      worker = new Kind();
    } catch (cause) {
      throw new RecTreeError("unsupported", `a Web Worker cannot be started: ${messageOf(cause)}`, { cause });
    }
    worker.onmessage = ({ data }: MessageEvent<Reply>) => onReply(data);
    worker.onmessageerror = () => onCrash("its answer could not be read");
    worker.onerror = (event) => {
      event.preventDefault();
      onCrash(event.message ?? "its worker did not start; a content security policy must allow worker-src blob:");
    };
    return { post: (call, transfer) => worker.postMessage(call, transfer), stop: () => worker.terminate() };
  };
}
