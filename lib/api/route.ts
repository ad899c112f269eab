import { ApiError, errorReply } from "./errors";

type Handler = (request: Request) => Promise<Response>;
type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE" | "OPTIONS";

/** A handler for every method of a path, so that wrong methods and faults also answer in the API's error shape. */
export function route(allowed: Method, handler: Handler): Record<Method, Handler> {
  const refuse: Handler = async () =>
    errorReply(405, { code: "method-not-allowed", message: `Use ${allowed} on this path.` }, { Allow: allowed });
  return { ...everyMethod(refuse), [allowed]: (request: Request) => handler(request).catch(replyToError) };
}

export const unknownRoute = everyMethod(async () =>
  errorReply(404, { code: "not-found", message: "There is no such API path. To check a URL, POST to /api/classify." }),
);

function everyMethod(handler: Handler): Record<Method, Handler> {
  return { GET: handler, POST: handler, PUT: handler, PATCH: handler, DELETE: handler, OPTIONS: handler };
}

function replyToError(error: Error): Response {
  if (error instanceof ApiError) return errorReply(error.status, error);
  // An error's message may quote the URL under test, which is never logged.
  console.error(error.stack?.replace(error.message, "(message withheld)"));
  return errorReply(500, { code: "internal-error", message: "The server failed, and nothing was judged." });
}
