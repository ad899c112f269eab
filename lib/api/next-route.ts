import { routeAt } from "./endpoints";
import { pathOf } from "./path";
import { answer } from "./route";
import { CALL_HEADER, getService } from "./service";

/** What every route in app/ exports, for `next dev` and `next start`. */
async function handle(request: Request): Promise<Response> {
  const service = getService();
  const call = service.callsToNext.get(request.headers.get(CALL_HEADER) ?? "");
  // Its client has left.
  if (!call) return new Response(null, { status: 499 });
  return answer(routeAt(pathOf(request.url)), request, service, call);
}

export { handle as GET, handle as POST, handle as PUT, handle as PATCH, handle as DELETE, handle as OPTIONS };
