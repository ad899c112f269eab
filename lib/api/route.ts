import { ACCESS } from "./access";
import type { Call } from "./call";
import type { Endpoint } from "./endpoint";
import { ApiError, errorReply, toApiError } from "./errors";
import { allowedOriginOf, refusalOfOtherSite } from "./other-sites";
import type { Service } from "./service";

/** An endpoint, or what stands in for one at any other path. */
export type Route = Omit<Endpoint, "path" | "openApi"> & { path: string };

/** Never rejects: wrong methods and faults also answer in the API's error shape. */
export async function answer(route: Route, request: Request, service: Service, call: Call): Promise<Response> {
  call.route = route.path;
  const origin = route.access !== "proxy" && allowedOriginOf(request, service);
  const isPreflight = origin && request.method === "OPTIONS";
  const reply = isPreflight ? new Response(null, { status: 204 }) : await respond(route, request, service, call);
  call.markAnswered();
  if (!origin) return reply;
  reply.headers.set("Access-Control-Allow-Origin", origin);
  reply.headers.set("Access-Control-Allow-Headers", "Authorization, *");
  reply.headers.set("Access-Control-Expose-Headers", "Retry-After");
  reply.headers.set("Vary", "Origin");
  return reply;
}

async function respond(route: Route, request: Request, service: Service, call: Call): Promise<Response> {
  const { method, access, handle } = route;
  const { guards, errors } = ACCESS[access];
  try {
    // A proxy hands on a visitor's `Host` and `Origin`, which say nothing of who is calling.
    const refusal = access !== "proxy" && refusalOfOtherSite(request, service);
    if (refusal) throw refusal;
    if (method !== "ANY" && method !== request.method.replace("HEAD", "GET")) {
      throw new ApiError(405, "method-not-allowed", `Use ${method} on this path.`, { Allow: method });
    }
    for (const guard of guards) await guard(request, service, call);
    return await handle(request, service, call);
  } catch (error) {
    return (errors?.reply ?? errorReply)(toApiError(error as Error, request, service));
  }
}
