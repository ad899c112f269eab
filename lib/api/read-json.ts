import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { ZodType } from "zod";
import { ApiError } from "./errors";
import { MAX_JSON_DEPTH, MAX_JSON_VALUES, MAX_REQUEST_BYTES } from "./limits";
import { readBody, tooLarge } from "./read-body";
import type { Service } from "./service";

/** Ignores the Content-Type, which a plain `curl -d` sets to that of a form. */
export async function readJson<T>(request: Request, { arriving }: Service, schema: ZodType<T>): Promise<T> {
  const sent = await readBody(request, MAX_REQUEST_BYTES, arriving);
  // Google's Java client compresses every request.
  const bytes = request.headers.get("Content-Encoding") === "gzip" ? await unpack(sent) : sent;
  checkJsonShape(bytes);
  return checked(schema, parseJson(new TextDecoder().decode(bytes)));
}

export function checked<T>(schema: ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new ApiError(400, "invalid-request", parsed.error.issues[0].message);
  return parsed.data;
}

function unpack(bytes: Buffer): Promise<Buffer> {
  return promisify(gunzip)(bytes, { maxOutputLength: MAX_REQUEST_BYTES }).catch(({ code }) => {
    throw code === "ERR_BUFFER_TOO_LARGE"
      ? tooLarge(MAX_REQUEST_BYTES)
      : new ApiError(400, "invalid-json", "The request's body is not valid gzip.");
  });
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
