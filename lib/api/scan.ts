import { unescape } from "node:querystring";
import { MAX_DOCUMENT_BYTES } from "../input/files/limits";
import { counted, inChunks } from "../input/files/streams";
import type { Batch } from "../scan/row";
import { scan } from "../scan/scan";
import { getClassifier } from "./classifier";
import { readBody } from "./read-body";

/** A line of the reply. Only a reply that ends with `done` is complete. */
export type ScanEvent = (Batch & { bytesRead: number }) | { done: true };

/** Takes a file as the body, and answers in JSON Lines as fast as the client reads. A client that leaves ends the scan. */
export async function scanUpload(request: Request): Promise<Response> {
  // Browsers read no reply before their upload ends, so reading it along with the scan would deadlock.
  const content = await readBody(request, MAX_DOCUMENT_BYTES);
  const classifier = await getClassifier();
  // Headers, not the query, which a proxy would log.
  const [name = "upload", column] = ["File-Name", "Url-Column"].map((header) => headerText(request, header));

  async function* events(): AsyncGenerator<ScanEvent> {
    let bytesRead = 0;
    const bytes = counted(inChunks(content), (length) => (bytesRead += length));
    for await (const batch of scan([{ name, bytes, column }], classifier)) yield { ...batch, bytesRead };
    yield { done: true };
  }

  const source = events();
  const body = new ReadableStream({
    async pull(controller) {
      const { done, value } = await source.next();
      if (done) controller.close();
      else controller.enqueue(Buffer.from(`${JSON.stringify(value)}\n`));
    },
    cancel: async () => void (await source.return(undefined)),
  });
  // Compression, or a proxy's buffer, would hold the rows back.
  const headers = {
    "Content-Type": "application/jsonl",
    "Cache-Control": "no-store, no-transform",
    "X-Accel-Buffering": "no",
  };
  return new Response(body, { headers });
}

function headerText({ headers }: Request, name: string): string | undefined {
  return unescape(headers.get(name) ?? "") || undefined;
}
