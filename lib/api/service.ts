import type { Logger } from "pino";
import type { ReadMessage } from "../pool/message-reader";
import type { Pool } from "../pool/pool";
import type { Upload, UploadReader } from "../pool/read-upload";
import type { ServerSettings } from "../settings";
import type { Allowance } from "./allowance";
import type { Metrics } from "./metrics";

/** What the routes and pages of one server process share. */
export interface Service {
  settings: ServerSettings;
  /** Whether only this machine can reach the port. Known once it is open. */
  isOnLoopback?: boolean;
  /** The bundles in use, and the folder of recorded cards. */
  folders: { link: string; request: string; reports: string };
  pool: Pool;
  readUpload(upload: Upload): UploadReader;
  readMessage: ReadMessage;
  log: Logger;
  metrics: Metrics;
  /** The seconds that a client must wait, or 0 if it may call now. */
  throttle(client: string): Promise<number>;
  /** Bytes of request bodies that are still arriving. */
  arriving: Allowance;
  scans: Allowance;
}

/** Written on every request that Next.js gets, because a route handler cannot see its socket. */
export const CLIENT_HEADER = "x-sentinel-client";

// Next.js bundles its own copy of this module, so a module's variable would not be shared.
const shared = globalThis as { sentinelService?: Service };

export function provideService(service: Service): void {
  shared.sentinelService = service;
}

export function getService(): Service {
  if (shared.sentinelService) return shared.sentinelService;
  throw new Error("The models are not loaded yet.");
}
