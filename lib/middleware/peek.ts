import type { IncomingMessage } from "node:http";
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

/** Node.js ends a stream a tick after its last read, and not at all if the bytes were put back by then. */
export async function peekNodeBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  const { "content-length": length = 0, "transfer-encoding": chunked } = request.headers;
  if (!chunked && !Number(length)) return Buffer.alloc(0);
  if (request.readableDidRead) throw new Error("The body was read before the guard.");
  // Listening to a body that turns out empty would end it, and a body parser would then fail.
  await setImmediate();
  if (request.complete && request.readableLength === 0) return Buffer.alloc(0);
  if (request.destroyed) throw new Error("The client went away.");

  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const onClose = (): void => reject(new Error("The client went away."));
    function onReadable(): void {
      while (request.readableLength > 0) {
        chunks.push(request.read());
        size += chunks.at(-1)!.length;
      }
      if (!request.complete && size <= limit) return;
      request.off("readable", onReadable).off("close", onClose);
      const bytes = Buffer.concat(chunks);
      if (size > 0) request.unshift(bytes);
      resolve(bytes);
    }
    request.on("readable", onReadable).once("close", onClose);
  });
}
