import type { IncomingMessage } from "node:http";
import type { Http2ServerRequest } from "node:http2";
import { setImmediate } from "node:timers/promises";

// Each of these reads a body to its end or to just past `limit` bytes, and leaves all of it for the app.
// They reject where the body breaks off, or has been read already.

export async function peekWebBody(request: Request, limit: number): Promise<Buffer> {
  const reader = request.body && request.clone().body!.getReader();
  const chunks: Uint8Array[] = [];
  for (let size = 0; reader && size <= limit;) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
    size += value.length;
  }
  // This settles only once the app is done with its own copy.
  reader?.cancel().catch(() => {});
  return Buffer.concat(chunks);
}

/** HTTP/2 and adapters may send a body with no header that says so. */
function mayHaveBody(request: IncomingMessage): boolean {
  const { "content-length": length, "transfer-encoding": chunked } = request.headers;
  const { stream } = request as unknown as Partial<Http2ServerRequest>;
  if (chunked || length !== undefined) return Boolean(chunked) || Number(length) > 0;
  return stream ? !stream.endAfterHeaders : request.complete === undefined && !/^(?:GET|HEAD)$/.test(request.method!);
}

/** Node.js ends a stream a tick after its last read, and not at all if the bytes were put back by then. */
export async function peekNodeBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  if (!mayHaveBody(request)) return Buffer.alloc(0);
  if (request.readableDidRead) throw new Error("The body was read before the guard.");
  // Listening to a body that turns out empty would end it, and a body parser would then fail.
  await setImmediate();
  const isEmpty = request.complete && request.readableLength === 0 && !request.headers["content-length"];
  if (isEmpty) return Buffer.alloc(0);
  if (request.destroyed) throw new Error("The client went away.");

  return new Promise((resolve, reject) => {
    const onClose = (): void => reject(new Error("The client went away."));
    function onReadable(): void {
      // A stream gives nothing until it has so many bytes, or has ended. One that is readable and empty has ended.
      const bytes: Buffer | null = request.readableLength === 0 ? Buffer.alloc(0) : request.read(limit + 1);
      if (!bytes) return;
      request.off("readable", onReadable).off("end", onReadable).off("close", onClose);
      if (bytes.length > 0) request.unshift(bytes);
      resolve(bytes);
    }
    request.on("readable", onReadable).once("end", onReadable).once("close", onClose);
  });
}
