import type { Call } from "./call";
import { ApiError, errorReply, toApiError } from "./errors";
import type { Guard } from "./guards";
import { allowedOriginOf, refusalOfOtherSite } from "./other-sites";
import { pathOf } from "./paths";
import { CALL_HEADER, getService, type Service } from "./service";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"] as const;
type Method = (typeof METHODS)[number];
type Handlers = Record<Method, (request: Request) => Promise<Response>>;

export interface Endpoint {
  /** Any, where absent. */
  method?: Method;
  /** It is handed a visitor's `Host` and `Origin`, which say nothing of who is calling. */
  isForProxies?: boolean;
  guards: Guard[];
  handle(request: Request, service: Service, call: Call): Promise<Response>;
  /** Where a protocol has an error shape of its own. */
  errorReply?: (error: ApiError) => Response;
}

/** Never rejects: wrong methods and faults also answer in the API's error shape. */
export async function answer(endpoint: Endpoint, request: Request, service: Service, call: Call): Promise<Response> {
  const origin = !endpoint.isForProxies && allowedOriginOf(request, service);
  const isPreflight = origin && request.method === "OPTIONS";
  const reply = isPreflight ? new Response(null, { status: 204 }) : await respond(endpoint, request, service, call);
  call.markAnswered();
  if (!origin) return reply;
  reply.headers.set("Access-Control-Allow-Origin", origin);
  reply.headers.set("Access-Control-Allow-Headers", "Authorization, *");
  reply.headers.set("Access-Control-Expose-Headers", "Retry-After");
  reply.headers.set("Vary", "Origin");
  return reply;
}

async function respond(endpoint: Endpoint, request: Request, service: Service, call: Call): Promise<Response> {
  const { method, isForProxies, guards, handle } = endpoint;
  try {
    const refusal = !isForProxies && refusalOfOtherSite(request, service);
    if (refusal) throw refusal;
    if (method && method !== request.method.replace("HEAD", "GET")) {
      throw new ApiError(405, "method-not-allowed", `Use ${method} on this path.`, { Allow: method });
    }
    for (const guard of guards) await guard(request, service, call);
    return await handle(request, service, call);
  } catch (error) {
    return (endpoint.errorReply ?? errorReply)(toApiError(error as Error, request, service));
  }
}

/** Next.js's handlers for an endpoint, or for a folder that finds its endpoints by path. */
export function route(endpoint: Endpoint | ((path: string) => Endpoint)): Handlers {
  async function handler(request: Request): Promise<Response> {
    const found = typeof endpoint === "function" ? endpoint(pathOf(request.url)) : endpoint;
    const service = getService();
    const call = service.callsToNext.get(request.headers.get(CALL_HEADER) ?? "");
    // Its client has left.
    if (!call) return new Response(null, { status: 499 });
    return answer(found, request, service, call);
  }
  return Object.fromEntries(METHODS.map((name) => [name, handler])) as Handlers;
}
