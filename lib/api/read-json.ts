import type { ZodType } from "zod";
import { ApiError } from "./errors";
import { readBody } from "./read-body";

export const MAX_REQUEST_BYTES = 8 * 1024 * 1024;

/** Ignores the Content-Type, which a plain `curl -d` sets to that of a form. */
export async function readJson<T>(request: Request, schema: ZodType<T>): Promise<T> {
  const text = new TextDecoder().decode(await readBody(request, MAX_REQUEST_BYTES));
  const parsed = schema.safeParse(parseJson(text));
  if (!parsed.success) throw new ApiError(400, "invalid-request", parsed.error.issues[0].message);
  return parsed.data;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new ApiError(400, "invalid-json", "The request's body is not valid JSON.");
  }
}
