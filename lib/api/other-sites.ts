import { isIP } from "node:net";
import { ApiError } from "./errors";
import type { Service } from "./service";

const SETTING = "To allow it, add it to SENTINEL_ALLOWED_ORIGINS.";

/**
 * Any page in a user's browser can send requests to that user's own machine, and by pointing its name there
 * (DNS rebinding) it can read the replies too. Programs send neither `Origin` nor `Sec-Fetch-Site`, and pass.
 */
export function refusalOfOtherSite(request: Request, service: Service): ApiError | undefined {
  if (isRebound(request, service)) {
    return new ApiError(403, "foreign-host", `This server does not answer to that host name. ${SETTING}`);
  }
  if (isFromOtherSite(request) && !allowedOriginOf(request, service)) {
    return new ApiError(403, "foreign-origin", `This server does not answer another site's page. ${SETTING}`);
  }
}

/** The origin of the page that is calling, where the operator has named it. */
export function allowedOriginOf({ headers }: Request, { settings }: Service): string | undefined {
  const origin = headers.get("Origin");
  return origin && settings.allowedOrigins.origins.includes(origin) ? origin : undefined;
}

/** A key keeps such a page out anyway, and on a network or behind a proxy the server has names that it cannot know. */
function isRebound({ headers }: Request, { settings, isOnLoopback }: Service): boolean {
  if (!isOnLoopback || settings.apiKey !== undefined || settings.trustedProxies) return false;
  const name = (headers.get("Host") ?? "localhost").toLowerCase().replace(/^\[|[\].]?(?::\d*)?$/g, "");
  // No stranger can make an address, or a name under localhost, stand for a page of theirs and then for this server.
  return !/(?:^|\.)localhost$/.test(name) && !isIP(name) && !settings.allowedOrigins.hosts.includes(name);
}

function isFromOtherSite({ method, headers }: Request): boolean {
  const site = headers.get("Sec-Fetch-Site");
  const isFollowedLink = method === "GET" && headers.get("Sec-Fetch-Dest") === "document";
  if (site) return site !== "same-origin" && site !== "none" && !isFollowedLink;
  // Browsers send that header only over HTTPS and to loopback.
  const origin = headers.get("Origin");
  const ownHosts = [headers.get("Host"), headers.get("X-Forwarded-Host")];
  return origin !== null && !ownHosts.includes(origin.replace(/^https?:\/\//, ""));
}
