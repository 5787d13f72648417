/** Stand-ins for GroupLens and Wikidata, on this machine. Each can be told to misbehave. */
import { createHash } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { buffer, text } from "node:stream/consumers";
import { Store } from "oxigraph";
import { ZipFile } from "yazl";

/** Answers a request in the server's place. `serve` is the right answer. */
export type Fault = (response: ServerResponse, serve: (response: ServerResponse) => void) => void;

export const status =
  (code, headers = {}): Fault =>
  (response) =>
    response.writeHead(code, headers).end();
export const silence: Fault = () => {};
export const body =
  (content): Fault =>
  (response) =>
    response.end(content);
export const sound: Fault = (response, serve) => serve(response);

async function startServer(answer: (request: IncomingMessage, sent: string, response: ServerResponse) => void) {
  const server = createServer(async (request, response) => {
    const sent = await text(request);
    service.requests.push({ headers: request.headers, sent, at: Date.now() });
    (service.faults.shift() ?? service.always)(response, () => answer(request, sent, response));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const service = {
    url: `http://127.0.0.1:${server.address().port}/`,
    requests: [],
    /** For the next requests, one each; then `always`. */
    faults: [] as Fault[],
    always: sound,
    close: () => server.close().closeAllConnections(),
  };
  return service;
}

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** Serves one file, in ranges too. */
export function startFileServer(bytes: Buffer) {
  return startServer(({ headers }, _, response) => {
    const start = Number(/^bytes=(\d+)-$/.exec(headers.range ?? "")?.[1] ?? 0);
    if (start >= bytes.length) return void response.writeHead(416).end();
    const range = headers.range && { "content-range": `bytes ${start}-${bytes.length - 1}/${bytes.length}` };
    response.writeHead(range ? 206 : 200, { "content-length": bytes.length - start, ...range });
    response.end(bytes.subarray(start));
  });
}

/** Answers SPARQL about `turtle`, as the protocol has it. */
export function startSparqlServer(turtle: string) {
  const store = new Store();
  store.load(turtle, { format: "text/turtle" });
  return startServer(({ headers }, sent, response) => {
    try {
      response.end(store.query(new URLSearchParams(sent).get("query"), { results_format: headers.accept }));
    } catch (error) {
      response.writeHead(400).end(error.message);
    }
  });
}

/** A zip that is laid out as MovieLens 32M is. */
export function movieLensZip(files: Record<string, string | Buffer>): Promise<Buffer> {
  const zip = new ZipFile();
  zip.addEmptyDirectory("ml-32m");
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), `ml-32m/${name}`);
  zip.end();
  return buffer(zip.outputStream);
}
