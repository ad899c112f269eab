import type { IncomingMessage } from "node:http";
import { METHODS } from "../api/route";
import { CLIENT_HEADER } from "../api/service";
import type { ServerSettings } from "../settings";
import { clientOf } from "./throttle";

/** Stands for every path that is not the API's. */
export const OTHER_ROUTE = "other";

const READ_BY_THE_API = /^(?:host|authorization|content-.*|transfer-encoding|file-name|url-column|x-goog-api-key)$/;
const KNOWN_METHODS = new Set<string>([...METHODS, "HEAD"]);

/** Changes a request so that Next.js hands it to the API's own handlers, and does not answer it by itself. */
export function adaptRequest(request: IncomingMessage, route: string, settings: ServerSettings): void {
  const client = settings.rateLimit ? clientOf(request, settings.trustedProxies) : "";
  if (route !== OTHER_ROUTE) {
    // Next.js obeys headers of its own, and a 200 that it gave by itself would open the gate to anyone.
    const gateHeader = settings.gateHeader.toLowerCase();
    const kept = Object.entries(request.headers).filter(([name]) => READ_BY_THE_API.test(name) || name === gateHeader);
    request.headers = Object.fromEntries(kept);
  }
  request.headers[CLIENT_HEADER] = client;

  // A path with a final slash is left for Next.js to redirect.
  if (route === OTHER_ROUTE && /^\/(?:api|v4)\/(?![^?]*\/(?:\?|$))/.test(request.url!)) request.url = "/api/unknown";
  // No route takes PATCH but the gate, which takes any method.
  if (!KNOWN_METHODS.has(request.method!)) request.method = "PATCH";
}
