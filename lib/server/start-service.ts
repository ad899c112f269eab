import { join } from "node:path";
import type { Logger } from "pino";
import { Budget } from "../api/budget";
import { logFault } from "../api/errors";
import { MAX_SCANS, MEMORY_BUDGET } from "../api/limits";
import { createMetrics } from "../api/metrics";
import type { Service } from "../api/service";
import { SHIPPED_MODELS } from "../package-root";
import { startPool } from "../host/pool/pool";
import { Readers } from "../host/pool/readers";
import type { ServerSettings } from "../settings";
import { createThrottle } from "./clients";

/** Resolves once every worker has loaded the models. */
export async function startService(settings: ServerSettings, log: Logger): Promise<Service> {
  const { linkModel, requestModel, messageModel, policy, device, workers, queueSize } = settings;
  const pool = await startPool({
    classifier: { linkModel, requestModel, messageModel, policy, device },
    workers,
    queueSize,
    onWarning: (warning) => log.warn(warning),
    onReload: (name) => log.info({ model: name }, "A replaced model is now served."),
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
  const memory = new Budget({
    ...MEMORY_BUDGET,
    patienceMs: 30_000,
    refusal: "Too many large requests are under way.",
  });
  return {
    settings,
    reportsFolder: join(SHIPPED_MODELS, "reports"),
    pool,
    readers: new Readers(),
    log,
    metrics,
    throttle: createThrottle(settings.rateLimit),
    memory,
    scans: new Budget({
      capacity: MAX_SCANS,
      patienceMs: 5000,
      refusal: `${MAX_SCANS} files are being scanned already.`,
    }),
    callsToNext: new Map(),
  };
}
