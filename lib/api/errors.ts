import type { Logger } from "pino";
import { InputError } from "../core/input/target";
import type { Failure } from "../core/verdict/result";
import { isPoolError } from "../host/pool/pool-error";

/** A request that the API refuses. The message is written for the person who sent it. */
export class ApiError extends Error {
  override name = "ApiError";

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** Under Next.js, routes and service are bundled apart, each with its own copy of the class. */
export function isApiError(error: unknown): error is ApiError {
  return (error as Error | undefined)?.name === "ApiError";
}

export function unavailable(code: string, message: string): ApiError {
  return new ApiError(503, code, message, { "Retry-After": "1" });
}

/** For input that cannot be judged. */
export function badInput({ code, message }: Failure["error"]): ApiError {
  return new ApiError(/-too-long$|^too-slow$|^out-of-memory$/.test(code) ? 413 : 400, code, message);
}

/** Passes on what a worker wrote in JSON, or throws where that is a Failure. */
export function replyOrRefusal(json: string): Response {
  if (json.startsWith('{"error"')) throw badInput((JSON.parse(json) as Failure).error);
  return new Response(json, { headers: { "Content-Type": "application/json" } });
}

export function errorReply({ status, code, message, headers }: ApiError): Response {
  return Response.json({ error: { code, message } }, { status, headers });
}

/** What to tell the caller. A fault of the server's own is logged. */
export function toApiError(error: Error, request: Request, { log }: { log: Logger }): ApiError {
  if (isApiError(error)) return error;
  if (isPoolError(error)) return unavailable(error.code, error.message);
  if (error.name === "InputError") return badInput(error as InputError);
  if (!request.signal.aborted) logFault(log, error, "A request failed.");
  return new ApiError(500, "internal-error", "The server failed, and nothing was judged.");
}

/** An error's message may quote the URL under test, which is never logged. */
export function logFault(log: Logger, error: Error | undefined, what: string): void {
  const stack = error?.message ? error.stack?.replace(error.message, "(message withheld)") : error?.stack;
  log.error({ stack }, what);
}
