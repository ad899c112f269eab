import { createHash, timingSafeEqual } from "node:crypto";
import type { Call } from "./call";
import { ApiError } from "./errors";
import type { Service } from "./service";

/** Throws an ApiError where the request may not go on. */
export type Guard = (request: Request, service: Service, call: Call) => void | Promise<void>;

export const rateLimit: Guard = async (_, { throttle, settings }, { client }) => {
  const seconds = await throttle(client);
  if (seconds === 0) return;
  const message = `The limit is ${settings.rateLimit} requests a minute. Try again in ${seconds} s.`;
  throw new ApiError(429, "rate-limited", message, { "Retry-After": String(seconds) });
};

export const bearerKey = keyGuard((request) => [bearerOf(request)], unauthorized);

/** A proxy sends the key in a header of its own, so that the visitor's `Authorization` is there to be judged. */
export const proxyKey = keyGuard(
  (request) => [request.headers.get("X-Sentinel-Key"), bearerOf(request), ...googleKeysOf(request)],
  unauthorized,
);

/** Refuses with Google's statuses, by which its clients tell a bad key. */
export const googleKey = keyGuard(
  (request) => [bearerOf(request), ...googleKeysOf(request)],
  (isOffered, request) => {
    if (bearerOf(request)) return unauthorized(true);
    return isOffered
      ? new ApiError(400, "wrong-key", "API key not valid. Please pass a valid API key.")
      : new ApiError(403, "missing-key", "This server needs its API key. Send it as `key` in the query.");
  },
);

type Offer = string | null | undefined;

function keyGuard(
  offeredIn: (request: Request) => Offer[],
  refusal: (isOffered: boolean, request: Request) => ApiError,
): Guard {
  return (request, { settings: { apiKey } }) => {
    if (apiKey === undefined) return;
    const offered = offeredIn(request).filter((key) => typeof key === "string");
    if (!offered.some((key) => timingSafeEqual(digest(key), digest(apiKey))))
      throw refusal(offered.length > 0, request);
  };
}

function unauthorized(isOffered: boolean): ApiError {
  const message = isOffered
    ? "That is not this server's API key."
    : "This server needs its API key. Send it as `Authorization: Bearer KEY`.";
  return new ApiError(401, "unauthorized", message, { "WWW-Authenticate": "Bearer" });
}

function googleKeysOf({ url, headers }: Request): Offer[] {
  // A key pasted into an address keeps its plus signs.
  return [new URL(url).searchParams.get("key")?.replaceAll(" ", "+"), headers.get("X-Goog-Api-Key")];
}

function bearerOf({ headers }: Request): string | undefined {
  return /^Bearer +(.+)/i.exec(headers.get("Authorization") ?? "")?.[1];
}

/** Digests have one length, so the comparison's time does not tell the key's. */
function digest(key: string): Buffer {
  return createHash("sha256").update(key).digest();
}
