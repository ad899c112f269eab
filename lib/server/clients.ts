import type { IncomingMessage, Server } from "node:http";
import { type AddressInfo, isIPv4 } from "node:net";
import ip from "ipaddr.js";
import proxyAddress from "proxy-addr";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import type { Route } from "../api/route";
import type { Service } from "../api/service";
import type { ServerSettings } from "../settings";

/** Allows each client so many calls a minute. With 0, there is no limit. */
export function createThrottle(perMinute: number): Service["throttle"] {
  if (perMinute === 0) return async () => 0;
  const limiter = new RateLimiterMemory({ points: perMinute, duration: 60 });
  return (client) =>
    limiter.consume(client).then(
      () => 0,
      ({ msBeforeNext }: RateLimiterRes) => Math.max(1, Math.ceil(msBeforeNext / 1000)),
    );
}

/** The nearest address that is not a trusted proxy's. What stands before it in X-Forwarded-For, anyone can write. */
export function clientOf(request: IncomingMessage, { access }: Route, { trustedProxies }: ServerSettings): string {
  // Whoever calls the gate is a proxy. It has no rate limit, so a lie there moves no more than a place in the queue.
  const isTrusted = (address: string, hop: number): boolean =>
    (access === "proxy" && hop === 0) || !!trustedProxies?.(address, hop);
  // Some proxies append the client's port.
  const written = (proxyAddress(request, isTrusted) ?? "").replace(/^\[(.*)\].*|^([\d.]+):\d+$/, "$1$2");
  if (isIPv4(written)) return written;
  if (!ip.isValid(written)) return "unknown";
  const address = ip.process(written);
  // One subscriber has a whole /64 of IPv6 addresses.
  return address instanceof ip.IPv6 ? address.parts.slice(0, 4).join(":") : address.toString();
}

export function listensOnLoopback(server: Server): boolean {
  const { address } = (server.address() ?? {}) as Partial<AddressInfo>;
  // One that is closing has no address.
  return !address || ip.process(address).range() === "loopback";
}
