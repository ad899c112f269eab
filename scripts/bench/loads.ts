import { setTimeout as sleep } from "node:timers/promises";
import { MAX_BATCH_ITEMS } from "../../lib/api/limits";
import { PATHS } from "../../lib/api/paths";
import { MAX_BODY_BYTES, MAX_URL_BYTES } from "../../lib/input/target";
import type { RunningServer } from "./running-server";

const BATCHES_IN_FLIGHT = 3;
const SINGLES_IN_FLIGHT = 32;
const PAUSE_BETWEEN_PROBES_MS = 5;
const MEMORY_SAMPLES = 10;

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

/** Empties `urls` through several clients at once, and returns the URLs a second. */
async function drain(urls: string[], clients: number, send: () => Promise<unknown>): Promise<number> {
  const [count, started] = [urls.length, performance.now()];
  const client = async (): Promise<void> => {
    while (urls.length > 0) await send();
  };
  await Promise.all(Array.from({ length: clients }, client));
  return (1000 * count) / (performance.now() - started);
}

/** The latency of each call, one after another. */
export async function oneByOne(server: RunningServer, urls: string[]): Promise<number[]> {
  const times: number[] = [];
  for (const url of urls) times.push(await server.time(PATHS.classify, { url }));
  return times;
}

export function manyAtOnce(server: RunningServer, urls: string[]): Promise<number> {
  return drain(urls, SINGLES_IN_FLIGHT, () => server.time(PATHS.classify, { url: urls.pop() }));
}

/** The URLs a second, and the server's memory after each tenth of them. */
export async function inBatches(server: RunningServer, urls: string[]): Promise<{ rate: number; memory: number[] }> {
  const total = urls.length;
  const samples: Promise<number>[] = [];
  const rate = await drain(urls, BATCHES_IN_FLIGHT, async () => {
    await server.time(PATHS.batch, { items: urls.splice(-MAX_BATCH_ITEMS) });
    if (1 - urls.length / total >= (samples.length + 1) / MEMORY_SAMPLES) samples.push(server.residentMegabytes());
  });
  return { rate, memory: await Promise.all(samples) };
}

/** The latencies of single calls and of health checks, while batches keep every worker busy. */
export async function duringBulk(server: RunningServer, bulk: string[], singles: string[]): Promise<number[][]> {
  const [calls, checks]: number[][] = [[], []];
  const running = inBatches(server, bulk);
  while (bulk.length > 0 && singles.length > 0) {
    calls.push(await server.time(PATHS.classify, { url: singles.pop() }));
    checks.push(await server.time(PATHS.health));
    await sleep(PAUSE_BETWEEN_PROBES_MS);
  }
  await running;
  return [calls, checks];
}

/** For each size limit, the median time at an eighth, a quarter, half and all of it. The text is the URLs, joined. */
export async function upToLimits(
  server: RunningServer,
  take: (count: number) => string[],
): Promise<[string, number[]][]> {
  const prose = (length: number): string => {
    let text = "";
    while (text.length < length) text += ` ${take(1)[0].replace(/^\w+:|[^!-~]|[&#]/g, "")}`;
    return text.slice(0, length);
  };
  const limits: [string, string, (share: number) => object][] = [
    ["URL", PATHS.classify, (share) => ({ url: `/?q=${prose(share * MAX_URL_BYTES - 4)}`, method: "GET" })],
    ["body", PATHS.classify, (share) => ({ url: "/", body: prose(share * MAX_BODY_BYTES) })],
    ["batch", PATHS.batch, (share) => ({ items: take(share * MAX_BATCH_ITEMS) })],
  ];
  const found: [string, number[]][] = [];
  for (const [name, path, bodyAt] of limits) {
    const medians: number[] = [];
    for (const share of [1 / 8, 1 / 4, 1 / 2, 1]) {
      const body = bodyAt(share);
      const times = [await server.time(path, body), await server.time(path, body), await server.time(path, body)];
      medians.push(percentile(times, 0.5));
    }
    found.push([name, medians]);
  }
  return found;
}
