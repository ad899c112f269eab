import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { ZodType } from "zod";
import type { Call } from "./call";
import { ApiError } from "./errors";
import { FREE_BYTES, MAX_JSON_DEPTH, MAX_JSON_VALUES, MAX_REQUEST_BYTES, MEMORY_PER_BYTE } from "./limits";
import { readBody, tooLarge } from "./read-body";
import type { Service } from "./service";

/** Ignores the Content-Type, which a plain `curl -d` sets to that of a form. */
export async function readJson<T>(request: Request, service: Service, call: Call, schema: ZodType<T>): Promise<T> {
  // Google's Java client compresses every request.
  const isPacked = request.headers.get("Content-Encoding") === "gzip";
  const memoryFor = (size: number): number => (isPacked ? MAX_REQUEST_BYTES : size) * MEMORY_PER_BYTE.json;
  const sent = await readBody(request, service, call, { maxBytes: MAX_REQUEST_BYTES, memoryFor });
  const bytes = isPacked ? await unpack(sent, service, call) : sent;
  checkJsonShape(bytes);
  return checked(schema, parseJson(new TextDecoder().decode(bytes)));
}

export function checked<T>(schema: ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new ApiError(400, "invalid-request", parsed.error.issues[0].message);
  return parsed.data;
}

/** Unpacks no more than it has the memory for. A gzip ends with its unpacked size, which need not be true. */
async function unpack(packed: Buffer, { memory }: Service, call: Call): Promise<Buffer> {
  const stated = packed.length < 4 ? 0 : packed.readUInt32LE(packed.length - 4);
  for (const maxOutputLength of new Set([Math.min(stated + 1, MAX_REQUEST_BYTES), MAX_REQUEST_BYTES])) {
    const size = Math.max(maxOutputLength, packed.length);
    if (size > FREE_BYTES) await memory.hold(call, size * MEMORY_PER_BYTE.json);
    try {
      return await promisify(gunzip)(packed, { maxOutputLength });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") continue;
      throw new ApiError(400, "invalid-json", "The request's body is not valid gzip.");
    }
  }
  throw tooLarge(MAX_REQUEST_BYTES);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new ApiError(400, "invalid-json", "The request's body is not valid JSON.");
  }
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Refuses JSON of absurd depth or breadth before it is parsed, which would hold up every other caller for a second. */
export function checkJsonShape(json: Uint8Array): void {
  let [depth, values, inString] = [0, 0, false];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += Number(byte === BACKSLASH);
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === COMMA && ++values > MAX_JSON_VALUES) {
      throw new ApiError(413, "too-many-items", `The request holds over ${MAX_JSON_VALUES} JSON values.`);
    } else if ((byte === OPEN_LIST || byte === OPEN_OBJECT) && ++depth > MAX_JSON_DEPTH) {
      throw new ApiError(413, "nested-too-deep", `The request's JSON is nested over ${MAX_JSON_DEPTH} deep.`);
    }
  }
}
