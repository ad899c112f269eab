import { join } from "node:path";
import type { Logger } from "pino";
import { Allowance } from "../api/allowance";
import { logFault } from "../api/errors";
import { MAX_ARRIVING_BYTES, MAX_SCANS } from "../api/limits";
import { createMetrics } from "../api/metrics";
import type { Service } from "../api/service";
import { SHIPPED_MODELS } from "../package-root";
import { createMessageReader } from "../pool/message-reader";
import { startPool } from "../pool/pool";
import { readUpload } from "../pool/read-upload";
import type { ServerSettings } from "../settings";
import { createThrottle } from "./clients";

/** Resolves once every worker has loaded the models. */
export async function startService(settings: ServerSettings, log: Logger): Promise<Service> {
  const { linkModel, requestModel, policy, device, workers, queueSize } = settings;
  const pool = await startPool({
    classifier: { linkModel, requestModel, policy, device },
    workers,
    queueSize,
    onWarning: (warning) => log.warn(warning),
    onCrash(cause) {
      metrics.crashes.inc();
      logFault(log, cause, "A worker stopped, and is being replaced.");
    },
    onLost(cause) {
      // A server that cannot judge must not look alive.
      log.fatal(`A worker cannot be replaced. ${cause.message}`);
      void pool.close().then(() => process.exit(1));
    },
  });
  const metrics = createMetrics(pool);
  const shipped = (name: string): string => join(SHIPPED_MODELS, name);
  return {
    settings,
    folders: {
      link: linkModel ?? shipped("link"),
      request: requestModel ?? shipped("request"),
      reports: shipped("reports"),
    },
    pool,
    readUpload,
    readMessage: createMessageReader(),
    log,
    metrics,
    throttle: createThrottle(settings.rateLimit),
    arriving: new Allowance(MAX_ARRIVING_BYTES),
    scans: new Allowance(MAX_SCANS),
  };
}
