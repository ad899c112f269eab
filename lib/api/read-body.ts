import { inMebibytes } from "../scan/formats/limits";
import type { Allowance } from "./allowance";
import { ApiError, unavailable } from "./errors";

/** This much of each body is never counted, so that large uploads cannot crowd out single calls. */
const FREE_BYTES = 64 * 1024;
const INCOMPLETE = new ApiError(400, "incomplete-request", "The request ended before its body did.");

export function tooLarge(maxBytes: number): ApiError {
  return new ApiError(413, "request-too-large", `The request is larger than ${inMebibytes(maxBytes)}.`);
}

/** Counts the bytes as they come: a chunked request states no length. */
export async function readBody(request: Request, maxBytes: number, arriving: Allowance): Promise<Buffer> {
  // To make a stream of a small body costs as much as to judge it.
  if (Number(request.headers.get("Content-Length") ?? NaN) <= FREE_BYTES) {
    return request.arrayBuffer().then(Buffer.from<ArrayBuffer>, () => Promise.reject(INCOMPLETE));
  }
  const { body } = request;
  if (!body) return Buffer.alloc(0);
  const chunks: Uint8Array[] = [];
  let [size, borrowed] = [0, 0];
  try {
    for await (const chunk of body.values({ preventCancel: true })) {
      if ((size += chunk.length) > maxBytes) throw tooLarge(maxBytes);
      if (size > FREE_BYTES) {
        if (!arriving.tryTake(chunk.length)) throw unavailable("overloaded", "Too many uploads are under way.");
        borrowed += chunk.length;
      }
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    // The rest is discarded, not cut off: a client that is still sending would see a reset in place of the refusal.
    body.pipeTo(new WritableStream()).catch(() => {});
    throw error instanceof ApiError ? error : INCOMPLETE;
  } finally {
    arriving.giveBack(borrowed);
  }
}
