import type { IncomingMessage, ServerResponse } from "node:http";
import type { RequestHeaders } from "../core/input/target";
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
    request: IncomingMessage & { originalUrl?: string; ip?: string },
    response: ServerResponse,
    next: () => void,
  ): void {
    function refuse({ status, message }: Refusal): void {
      response.writeHead(status, REFUSAL_HEADERS);
      response.end(message);
      // A client may not read the reply until it has sent all of its body.
      request.resume();
    }
    // Node.js drops a body that the app leaves unread, but not one that the guard has begun. The connection would stall.
    response.once("finish", () => request.readableFlowing === null && request.resume());
    inspect(request, {
      url: request.originalUrl ?? request.url!,
      method: request.method!,
      headers: headersOf(request),
      client: request.ip ?? request.socket?.remoteAddress,
      peek: (limit) => peekNodeBody(request, limit),
    }).then((refusal) => (refusal ? refuse(refusal) : next()), next);
  }
  return Object.assign(guard, { close });
}

/**
 * `headers` keeps only the first of some repeated headers, and adapters such as serverless-http fill nothing else.
 * HTTP/2's `:path` is the URL again, where no exemption of its fields would reach it.
 */
function headersOf({ headers, rawHeaders = [] }: IncomingMessage): RequestHeaders {
  const values = new Map(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), [value ?? []].flat()]));
  const sent = new Map<string, string[]>();
  for (let at = 0; at < rawHeaders.length; at += 2) {
    const name = rawHeaders[at].toLowerCase();
    sent.set(name, [...(sent.get(name) ?? []), rawHeaders[at + 1]]);
  }
  return Object.fromEntries(
    [...values, ...sent]
      .filter(([name]) => name === ":authority" || !name.startsWith(":"))
      .map(([name, all]) => [name.replace(":", ""), all.join(name === "cookie" ? "; " : ", ")]),
  );
}
