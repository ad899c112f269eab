import { createHash, timingSafeEqual } from "node:crypto";
import { ApiError } from "./errors";
import type { Call } from "./route";
import type { Service } from "./service";

/** Throws an ApiError where the request may not go on. */
export type Guard = (request: Request, service: Service, call: Call) => void | Promise<void>;

export const rateLimit: Guard = async (_, { throttle, settings }, { client }) => {
  const seconds = await throttle(client);
  if (seconds === 0) return;
  const message = `The limit is ${settings.rateLimit} requests a minute. Try again in ${seconds} s.`;
  throw new ApiError(429, "rate-limited", message, { "Retry-After": String(seconds) });
};

export const bearerKey = keyGuard((request) => [bearerOf(request)]);

/** For callers that cannot send the header: Google's clients, and Traefik. */
export const bearerOrQueryKey = keyGuard((request) => [
  bearerOf(request),
  // A key pasted into an address keeps its plus signs.
  new URL(request.url).searchParams.get("key")?.replaceAll(" ", "+"),
  request.headers.get("X-Goog-Api-Key"),
]);

function keyGuard(offeredIn: (request: Request) => (string | null | undefined)[]): Guard {
  return (request, { settings: { apiKey } }) => {
    if (apiKey === undefined) return;
    const offered = offeredIn(request).filter((key) => typeof key === "string");
    if (offered.some((key) => timingSafeEqual(digest(key), digest(apiKey)))) return;
    const message = offered.length
      ? "That is not this server's API key."
      : "This server needs its API key. Send it as `Authorization: Bearer KEY`.";
    throw new ApiError(401, "unauthorized", message, { "WWW-Authenticate": "Bearer" });
  };
}

function bearerOf({ headers }: Request): string | undefined {
  return /^Bearer +(.+)/i.exec(headers.get("Authorization") ?? "")?.[1];
}

/** Digests have one length, so the comparison's time does not tell the key's. */
function digest(key: string): Buffer {
  return createHash("sha256").update(key).digest();
}
