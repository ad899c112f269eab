import type { Caller } from "../host/pool/readers";
import { inMebibytes } from "../readers/limits";
import type { Call } from "./call";
import { ApiError, isApiError } from "./errors";
import { FREE_BYTES } from "./limits";
import type { Service } from "./service";

const INCOMPLETE = new ApiError(400, "incomplete-request", "The request ended before its body did.");

export interface BodyLimits {
  maxBytes: number;
  /** The memory that a body of this size and start takes at its peak: as it came, unpacked, parsed and answered. */
  memoryFor(size: number, start: Buffer): number;
}

export function tooLarge(maxBytes: number): ApiError {
  return new ApiError(413, "request-too-large", `The request is larger than ${inMebibytes(maxBytes)}.`);
}

/**
 * Reads a large body only once the server has the memory for all that comes of it. Until then it waits unread.
 * It asks once, for the whole: calls that each held a part and waited for more would wait for each other.
 */
export async function readBody(
  request: Request,
  { memory }: Service,
  call: Call,
  { maxBytes, memoryFor }: BodyLimits,
): Promise<Buffer> {
  // A chunked request states no length.
  const stated = Number(request.headers.get("Content-Length") ?? maxBytes);
  // To make a stream of a small body costs as much as to judge it.
  if (stated <= FREE_BYTES)
    return request.arrayBuffer().then(
      (bytes) => Buffer.from(bytes),
      () => Promise.reject(INCOMPLETE),
    );

  const body = (): AsyncIterable<Uint8Array> | [] =>
    call.body?.() ?? request.body?.values({ preventCancel: true }) ?? [];
  let content = Buffer.allocUnsafeSlow(FREE_BYTES);
  let size = 0;
  let start: Buffer | undefined;
  try {
    for await (const chunk of body()) {
      if (Math.max(stated, size + chunk.length) > maxBytes) throw tooLarge(maxBytes);
      if (size + chunk.length > FREE_BYTES && !start) {
        start = Buffer.concat([content.subarray(0, size), chunk]);
        await memory.hold(call, memoryFor(stated, start));
        // Filled as the chunks come, so that they are not all kept. Pages that stay empty take no memory.
        start.copy((content = Buffer.allocUnsafeSlow(stated)));
      }
      content.set(chunk, size);
      size += chunk.length;
    }
    if (start) await memory.hold(call, memoryFor(size, start));
    return content.subarray(0, size);
  } catch (error) {
    // The rest is discarded, not cut off: a client that is still sending would see a reset in place of the refusal.
    discard(body()).catch(() => {});
    throw isApiError(error) ? error : INCOMPLETE;
  }
}

export function callerOf({ signal }: Request, { memory }: Service, call: Call): Caller {
  return { signal, hold: (bytes) => memory.hold(call, bytes) };
}

async function discard(body: AsyncIterable<Uint8Array> | []): Promise<void> {
  for await (const chunk of body) void chunk;
}
