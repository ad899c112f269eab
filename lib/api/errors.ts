import type { Failure } from "../verdict/result";

/** A request that the API refuses. The message is written for the person who sent it. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function errorReply(status: number, error: Failure["error"], headers?: HeadersInit): Response {
  return Response.json({ error: { code: error.code, message: error.message } }, { status, headers });
}
