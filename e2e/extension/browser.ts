// Chromium with the built extension, for its tests, its benchmark and its measurement.
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { type BrowserContext, chromium, type Page, type Worker } from "@playwright/test";
import type { Failure, Result } from "../../lib/core";
import { findChromium } from "../find-chromium";

export interface Running {
  context: BrowserContext;
  /** `chrome-extension://ID`. */
  origin: string;
  /** The options page, from which the extension's APIs can be called. It does not keep the worker awake. */
  inside: Page;
  /** Every request that the browser made, to whatever host. */
  requests: string[];
  close(): Promise<void>;
}

/** The browser has extensions of its own. */
export const isOurs = (worker: Worker): boolean => worker.url().endsWith("/worker.js");

const plainPage: RequestListener = (_, reply) => reply.setHeader("Content-Type", "text/html").end("<h1>A page</h1>");

/** Every host name is mapped to `serve`, so nothing is looked up, and no request leaves the machine. */
export async function launch(
  folder: string,
  { serve = plainPage, executablePath = findChromium(), profile = "" } = {},
): Promise<Running> {
  const requests: string[] = [];
  const server = createServer((request, reply) => {
    requests.push(`http://${request.headers.host}${request.url}`);
    serve(request, reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const context = await chromium.launchPersistentContext(profile, {
    executablePath,
    // A user's browser has both.
    ignoreDefaultArgs: ["--disable-extensions", "--disable-back-forward-cache"],
    args: [
      `--load-extension=${folder}`,
      `--host-resolver-rules=MAP * 127.0.0.1:${(server.address() as AddressInfo).port}`,
      "--no-proxy-server",
    ],
  });
  const worker = context.serviceWorkers().find(isOurs) ?? (await context.waitForEvent("serviceworker", isOurs));
  const origin = worker.url().replace("/worker.js", "");
  const [inside] = context.pages();
  await inside.goto(`${origin}/options.html`);
  await inside.getByRole("main").waitFor();
  return {
    context,
    origin,
    inside,
    requests,
    async close() {
      await context.close();
      server.close().closeAllConnections();
    },
  };
}

/** Asks the worker, as the extension's own pages do. `page` is one of them. */
export function classifyIn(page: Page, urls: string[]): Promise<(Result | Failure)[]> {
  const submissions = urls.map((url) => ({ url }));
  return page.evaluate(async (all) => (await chrome.runtime.sendMessage(["classify", all])).value, submissions);
}

/** Ends the worker, as the browser does after 30 idle seconds. */
export async function putToSleep(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const stopped = new Promise<void>((resolve) =>
    session.on("ServiceWorker.workerVersionUpdated", ({ versions }) => {
      if (versions.some(({ runningStatus }) => runningStatus === "stopped")) resolve();
    }),
  );
  await session.send("ServiceWorker.enable");
  await session.send("ServiceWorker.stopAllWorkers");
  await stopped;
  await session.detach();
}
