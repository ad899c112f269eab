import { ApiError } from "./errors";

const MIB = 1024 * 1024;

/** Counts the bytes as they come: a chunked request states no length. */
export async function readBody({ body }: Request, maxBytes: number): Promise<Buffer> {
  if (!body) return Buffer.alloc(0);
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of body.values({ preventCancel: true })) {
      size += chunk.length;
      if (size > maxBytes) break;
      chunks.push(chunk);
    }
  } catch {
    throw new ApiError(400, "incomplete-request", "The request ended before its body did.");
  }
  if (size <= maxBytes) return Buffer.concat(chunks);

  // The rest is discarded, not cut off: a client that is still sending would see a reset in place of the refusal.
  body.pipeTo(new WritableStream()).catch(() => {});
  throw new ApiError(413, "request-too-large", `The request is larger than ${maxBytes / MIB} MiB.`);
}
