import type { ServerResponse } from "node:http";

type Chunk = string | Uint8Array;

/**
 * Holds a reply back until it ends. Next.js would write its headers, body and end one by one, and a proxy that has
 * passed on the headers can no longer try another replica if this one dies.
 */
export function sendInOneWrite(response: ServerResponse): void {
  const chunks: Uint8Array[] = [];
  const end = response.end.bind(response);
  function write(chunk: Chunk): boolean {
    chunks.push(typeof chunk === "string" ? Buffer.from(chunk) : chunk);
    return true;
  }
  Object.assign(response, {
    flushHeaders() {},
    write,
    end(last?: Chunk) {
      if (last) write(last);
      return end(Buffer.concat(chunks));
    },
  });
}
