import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { ZodType } from "zod";
import { checkJsonShape } from "./check-json-shape";
import { ApiError } from "./errors";
import { MAX_REQUEST_BYTES } from "./limits";
import { readBody, tooLarge } from "./read-body";
import type { Service } from "./service";

/** Ignores the Content-Type, which a plain `curl -d` sets to that of a form. */
export async function readJson<T>(request: Request, { arriving }: Service, schema: ZodType<T>): Promise<T> {
  const sent = await readBody(request, MAX_REQUEST_BYTES, arriving);
  // Google's Java client compresses every request.
  const bytes = request.headers.get("Content-Encoding") === "gzip" ? await unpack(sent) : sent;
  checkJsonShape(bytes);
  const parsed = schema.safeParse(parseJson(new TextDecoder().decode(bytes)));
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
