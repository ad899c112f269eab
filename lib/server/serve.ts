import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { provideService } from "../api/service";
import { tuneV8 } from "../host/pool/tune-v8";
import { readServerSettings } from "../settings";
import { gracefulStop } from "./graceful-stop";
import { createHttpServer } from "./http-server";
import { captureConsole, createLog } from "./log";
import { loadPages, watchNextServer } from "./next";
import { startService } from "./start-service";
import { warmUp } from "./warm-up";

export interface Address {
  port?: number | string;
  host?: string;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Ctrl+C reaches the process twice, from the terminal and from npm. */
const ECHO_MS = 200;

/** Serves the built app until a signal stops it. A bad setting, bundle or policy ends the process with status 1. */
export async function serve(address: Address = {}): Promise<void> {
  await start(address).catch(refuseToStart);
}

/** Loads the models for `next dev` and `next start`, whose own server calls the endpoints through app/. */
export async function serveInsideNext(): Promise<void> {
  try {
    const settings = readServerSettings();
    const service = await startService(settings, createLog(settings.logLevel));
    provideService(service);
    watchNextServer(service);
  } catch (error) {
    refuseToStart(error as Error);
  }
}

function refuseToStart({ message }: Error): never {
  process.stderr.write(`Threat Sentinel cannot start. ${message}\n`);
  process.exit(1);
}

async function start({
  port = process.env.PORT || 3000,
  host = process.env.HOST || "127.0.0.1",
}: Address): Promise<void> {
  tuneV8();
  const settings = readServerSettings();
  const log = createLog(settings.logLevel);
  captureConsole(log);
  const loading = [startService(settings, log), loadPages()] as const;
  // To exit while a worker is still loading would abort the process.
  await Promise.allSettled(loading);
  const [service, pages] = await Promise.all(loading);
  const { pool } = service;
  provideService(service);

  // The port opens last, so that a load balancer never finds a server that is not ready.
  const server = createHttpServer(pages, service).listen(Number(port), host);
  const stop = gracefulStop(server);
  await once(server, "listening");
  const bound = server.address() as AddressInfo;
  const origin = `http://${bound.family === "IPv6" ? `[${bound.address}]` : bound.address}:${bound.port}`;
  const { link, request } = pool.models;
  log.info({ link: link.version, request: request.version, device: pool.device }, `Ready on ${origin}`);

  let lastCallAt = performance.now();
  server.on("request", () => (lastCallAt = performance.now()));
  // A server that is stopping has no quiet moment. A crash here is reported as any other is.
  warmUp(pool, () => (server.listening ? performance.now() - lastCallAt : 0)).catch(() => {});

  let firstSignalAt = 0;
  let status = 0;
  for (const signal of STOP_SIGNALS) {
    process.on(signal, async () => {
      if (server.listening) {
        firstSignalAt = performance.now();
        log.info({ signal }, "Stopping once the requests in flight are answered. A second signal stops at once.");
        await stop();
        await pool.close();
        process.exit(status);
      } else if (performance.now() - firstSignalAt > ECHO_MS) {
        log.warn({ signal }, "Stopping at once.");
        status = 1;
        server.closeAllConnections();
      }
    });
  }
}
