import type { IncomingMessage, ServerResponse } from "node:http";
import { createInspector, type GuardOptions, type Refusal, type Report, type Unread } from "./inspector";
import { peekNodeBody, peekWebBody } from "./peek";

export type { GuardOptions, Report, Unread };

export interface Guard {
  /** The reply that turns the request away, or undefined to let it through. Its body can still be read. */
  (request: Request): Promise<Response | undefined>;
  close(): Promise<void>;
}

export interface ExpressGuard {
  (request: IncomingMessage, response: ServerResponse, next: (error?: unknown) => void): void;
  close(): Promise<void>;
}

const REFUSAL_HEADERS = { "Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store" };

/** Loads the models into this process, for any server that speaks `Request` and `Response`. */
export async function createGuard(options: GuardOptions<Request> = {}): Promise<Guard> {
  const { inspect, close } = await createInspector(options);
  async function guard(request: Request): Promise<Response | undefined> {
    const refusal = await inspect(request, {
      url: request.url,
      method: request.method,
      headers: Object.fromEntries(request.headers),
      peek: (limit) => peekWebBody(request, limit),
    });
    return refusal && new Response(refusal.message, { status: refusal.status, headers: REFUSAL_HEADERS });
  }
  return Object.assign(guard, { close });
}

/** For a Next.js app's `proxy.ts`. The models load at the first request, so that `next build` does without them. */
export function guardNext(options?: GuardOptions<Request>): (request: Request) => Promise<Response | undefined> {
  let guard: Promise<Guard> | undefined;
  return async (request) => (await (guard ??= createGuard(options)))(request);
}

/** For Express and Connect, before any body parser. A `Request` would resolve the `../` that these hand on as it is. */
export async function guardExpress(options: GuardOptions<IncomingMessage> = {}): Promise<ExpressGuard> {
  const { inspect, close } = await createInspector(options);
  function guard(
    request: IncomingMessage & { originalUrl?: string },
    response: ServerResponse,
    next: () => void,
  ): void {
    function refuse({ status, message }: Refusal): void {
      response.writeHead(status, REFUSAL_HEADERS).end(message);
      // A client may not read the reply until it has sent all of its body.
      request.resume();
    }
    // `request.headers` keeps only the first of some repeated headers.
    const headers = Object.entries(request.headersDistinct).map(([name, values = []]) => [
      name,
      values.join(name === "cookie" ? "; " : ", "),
    ]);
    inspect(request, {
      url: request.originalUrl ?? request.url!,
      method: request.method!,
      headers: Object.fromEntries(headers),
      peek: (limit) => peekNodeBody(request, limit),
    }).then((refusal) => (refusal ? refuse(refusal) : next()), next);
  }
  return Object.assign(guard, { close });
}
