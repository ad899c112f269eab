import type { Logger } from "pino";
import type { Pool } from "../host/pool/pool";
import type { Readers } from "../host/pool/readers";
import type { ServerSettings } from "../settings";
import type { Budget } from "./budget";
import type { Call } from "./call";
import type { Metrics } from "./metrics";

/** What the routes and pages of one server process share. */
export interface Service {
  settings: ServerSettings;
  /** Whether only this machine can reach the port. Known once it is open. */
  isOnLoopback?: boolean;
  /** Of the recorded cards and figures. */
  reportsFolder: string;
  pool: Pool;
  readers: Readers;
  log: Logger;
  metrics: Metrics;
  /** The seconds that a client must wait, or 0 if it may call now. */
  throttle(client: string): Promise<number>;
  /** Bytes, for request bodies and all that comes of them. */
  memory: Budget;
  scans: Budget;
  /** The calls that Next.js is handling, by their CALL_HEADER. */
  callsToNext: Map<string, Call>;
}

/** Written on every request that Next.js gets, because a route handler cannot see its socket. */
export const CALL_HEADER = "x-sentinel-call";

// Next.js bundles its own copy of this module, so a module's variable would not be shared.
const shared = globalThis as { sentinelService?: Service };

export function provideService(service: Service): void {
  shared.sentinelService = service;
}

export function getService(): Service {
  if (shared.sentinelService) return shared.sentinelService;
  throw new Error("The models are not loaded yet.");
}
