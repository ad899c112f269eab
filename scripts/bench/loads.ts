import { setTimeout as sleep } from "node:timers/promises";
import { MAX_BATCH_ITEMS } from "../../lib/api/limits";
import { MAX_BODY_BYTES, MAX_URL_BYTES } from "../../lib/core/input/target";
import type { Client, Sent } from "./client";
import { timeEach } from "./report";
import type { RunningServer } from "./running-server";

const BATCHES_IN_FLIGHT = 3;
const SINGLES_IN_FLIGHT = 32;
const PAUSE_BETWEEN_PROBES_MS = 5;
const MEMORY_SAMPLES = 10;

/** Empties `items` through several clients at once, and returns the items a second. */
export async function drain(items: unknown[], clients: number, send: () => Promise<unknown>): Promise<number> {
  const [count, started] = [items.length, performance.now()];
  const client = async (): Promise<void> => {
    while (items.length > 0) await send();
  };
  await Promise.all(Array.from({ length: clients }, client));
  return (1000 * count) / (performance.now() - started);
}

export function manyAtOnce(call: Client, calls: Sent[]): Promise<number> {
  return drain(calls, SINGLES_IN_FLIGHT, () => call(calls.pop()!));
}

/** The URLs a second, and the server's memory after each tenth of them. */
export async function inBatches(server: RunningServer, urls: string[]): Promise<{ rate: number; memory: number[] }> {
  const total = urls.length;
  const samples: Promise<number>[] = [];
  const rate = await drain(urls, BATCHES_IN_FLIGHT, async () => {
    await server.call({ path: "/api/classify/batch", body: { items: urls.splice(-MAX_BATCH_ITEMS) } });
    if (1 - urls.length / total >= (samples.length + 1) / MEMORY_SAMPLES) samples.push(server.residentMegabytes());
  });
  return { rate, memory: await Promise.all(samples) };
}

/** The latencies of single calls and of health checks, while batches keep every worker busy. */
export async function duringBulk(server: RunningServer, bulk: string[], singles: string[]): Promise<number[][]> {
  const [calls, checks]: number[][] = [[], []];
  const running = inBatches(server, bulk);
  do {
    const [call, check] = await timeEach(
      [{ path: "/api/classify", body: { url: singles.pop() } }, { path: "/api/health" }],
      server.call,
    );
    calls.push(call);
    checks.push(check);
    await sleep(PAUSE_BETWEEN_PROBES_MS);
  } while (bulk.length > 0 && singles.length > 0);
  await running;
  return [calls, checks];
}

/** For each size limit, the time at an eighth, a quarter, half and all of it. The text is the URLs, joined. */
export async function upToLimits(call: Client, take: (count: number) => string[]): Promise<[string, number[]][]> {
  const prose = (length: number): string => {
    let text = "";
    while (text.length < length) text += ` ${take(1)[0].replace(/^\w+:|[^!-~]|[&#]/g, "")}`;
    return text.slice(0, length);
  };
  const limits: [string, string, (share: number) => object][] = [
    ["URL", "/api/classify", (share) => ({ url: `/?q=${prose(share * MAX_URL_BYTES - 4)}`, method: "GET" })],
    ["body", "/api/classify", (share) => ({ url: "/", body: prose(share * MAX_BODY_BYTES) })],
    ["batch", "/api/classify/batch", (share) => ({ items: take(share * MAX_BATCH_ITEMS) })],
  ];
  const found: [string, number[]][] = [];
  for (const [name, path, bodyAt] of limits) {
    const times: number[] = [];
    for (const share of [1 / 8, 1 / 4, 1 / 2, 1]) {
      times.push(...(await timeEach([{ path, body: bodyAt(share) }], call)));
    }
    found.push([name, times]);
  }
  return found;
}
