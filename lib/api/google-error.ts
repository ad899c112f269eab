import type { ApiError } from "./errors";

const STATUS_NAMES: Record<number, string> = {
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  429: "RESOURCE_EXHAUSTED",
  500: "INTERNAL",
  503: "UNAVAILABLE",
};
const KEY_INVALID = {
  "@type": "type.googleapis.com/google.rpc.ErrorInfo",
  reason: "API_KEY_INVALID",
  domain: "googleapis.com",
};

/** An error in the shape that Google's clients read. */
export function googleErrorReply({ status, code, message, headers }: ApiError): Response {
  const details = code === "wrong-key" ? [KEY_INVALID] : undefined;
  const error = { code: status, message, status: STATUS_NAMES[status] ?? "INVALID_ARGUMENT", details };
  return Response.json({ error }, { status, headers });
}
